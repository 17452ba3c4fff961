package dev.sheaf.tune.internal.events;

import static dev.sheaf.tune.internal.NanMath.UNKNOWN;
import static dev.sheaf.tune.internal.NanMath.max;

import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;

/**
 * The highest of an executor's sampled metrics. A sample of all zeros means that none was taken.
 */
public final class Peaks {
  private double storage = UNKNOWN;
  private double unified = UNKNOWN;
  private double minorMs = UNKNOWN;
  private double majorMs = UNKNOWN;

  Peaks() {}

  void read(JsonParser json) throws IOException {
    if (!json.isExpectedStartObjectToken()) {
      return;
    }
    Peaks sample = new Peaks();
    boolean taken = false;
    for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
      json.nextToken();
      switch (name) {
        case "JVMHeapMemory" -> taken = json.getValueAsLong() > 0;
        case "OnHeapStorageMemory" -> sample.storage = (double) json.getValueAsLong();
        case "OnHeapUnifiedMemory" -> sample.unified = (double) json.getValueAsLong();
        case "MinorGCTime" -> sample.minorMs = (double) json.getValueAsLong();
        case "MajorGCTime" -> sample.majorMs = (double) json.getValueAsLong();
        default -> {}
      }
      json.skipChildren();
    }
    if (taken) {
      raise(sample);
    }
  }

  void raise(Peaks other) {
    storage = max(storage, other.storage);
    unified = max(unified, other.unified);
    minorMs = max(minorMs, other.minorMs);
    majorMs = max(majorMs, other.majorMs);
  }

  void raiseStorage(double bytes) {
    storage = max(storage, bytes);
  }

  /** Cached blocks and broadcasts on the heap. */
  public double storage() {
    return storage;
  }

  /** Storage and execution memory together. */
  public double unified() {
    return unified;
  }

  public double minorMs() {
    return minorMs;
  }

  public double majorMs() {
    return majorMs;
  }
}
