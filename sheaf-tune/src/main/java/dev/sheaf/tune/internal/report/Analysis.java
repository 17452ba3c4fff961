package dev.sheaf.tune.internal.report;

import dev.sheaf.tune.internal.advice.JobReview;
import dev.sheaf.tune.internal.job.Logs;
import java.util.Comparator;
import java.util.List;

/**
 * The logs of one run of the tool, and what it makes of each job in them.
 *
 * @param reviews those that call for a change first
 */
public record Analysis(Logs logs, List<JobReview> reviews) {
  public Analysis {
    reviews = reviews.stream().sorted(Comparator.comparing(JobReview::status)).toList();
  }

  String verdict() {
    if (reviews.size() == 1) {
      return reviews.get(0).verdict();
    }
    long changes = count(JobReview.Status.CHANGE);
    long unknown = count(JobReview.Status.UNKNOWN);
    if (changes == 0 && unknown > 0) {
      return "No verdict: the logs of %d of %d jobs show too little."
          .formatted(unknown, reviews.size());
    }
    return (changes == 0
            ? "Nothing to change in %d jobs".formatted(reviews.size())
            : "Settings should change in %d of %d jobs".formatted(changes, reviews.size()))
        + (unknown == 0 ? "." : "; the logs of %d show too little.".formatted(unknown));
  }

  private long count(JobReview.Status status) {
    return reviews.stream().filter(review -> review.status() == status).count();
  }
}
