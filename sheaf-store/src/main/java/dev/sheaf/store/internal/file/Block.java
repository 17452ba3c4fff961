package dev.sheaf.store.internal.file;

/**
 * A run of records that decodes alone, by its offsets in the file.
 *
 * @param start where its compressed frames start
 * @param statistics where they end, and any statistics of the blocks up to this one start
 */
public record Block(long records, long start, long statistics, long end) {}
