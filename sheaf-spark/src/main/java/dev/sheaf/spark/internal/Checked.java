package dev.sheaf.spark.internal;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Throws checked exceptions from methods that declare none, as Spark's Scala code expects. */
public final class Checked {
  private Checked() {}

  /** Throws the wrapped I/O failure, unless Spark would mistake it for the end of the data. */
  public static RuntimeException rethrow(UncheckedIOException wrapper) {
    IOException failure = wrapper.getCause();
    if (failure == null) {
      throw wrapper;
    }
    throw sneak(
        failure instanceof EOFException
            ? new IOException("The stream under the serializer is cut off", failure)
            : failure);
  }

  @SuppressWarnings("unchecked")
  public static <E extends Exception> RuntimeException sneak(Exception failure) throws E {
    throw (E) failure;
  }
}
