package dev.sheaf.cli.compare;

import dev.sheaf.cli.jobs.Contender;
import dev.sheaf.cli.jobs.TimedJob;

/**
 * How one contender did at one job.
 *
 * @param job the job
 * @param contender the contender
 * @param seconds the median time for the whole workload
 * @param bytes the bytes stored for one pass over the data
 * @param sameData whether the job's output held the same data as its input
 */
record Result(TimedJob job, Contender contender, double seconds, long bytes, boolean sameData) {}
