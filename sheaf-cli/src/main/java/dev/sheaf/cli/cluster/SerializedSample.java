package dev.sheaf.cli.cluster;

import dev.sheaf.cli.records.RecordSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.GenericRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;

/**
 * Records on their way to a cluster. They go by Java serialization. Spark's rows go as their
 * contents, since the cluster's Spark is another release.
 */
@SuppressWarnings("ArrayRecordComponent")
public record SerializedSample(int size, byte[] bytes) implements Serializable {
  private record Values(Object[] values) implements Serializable {
    Object readResolve() {
      return new GenericRow(values);
    }
  }

  private record Binary(int fields, byte[] bytes) implements Serializable {
    Object readResolve() {
      UnsafeRow row = new UnsafeRow(fields);
      row.pointTo(bytes, bytes.length);
      return row;
    }
  }

  public static SerializedSample of(RecordSource source) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object value) {
            if (value instanceof UnsafeRow row) {
              return new Binary(row.numFields(), row.getBytes());
            }
            return value instanceof GenericRow row ? new Values(row.values()) : value;
          }
        }) {
      for (int i = 0; i < source.size(); i++) {
        out.writeObject(source.factory().apply(i));
        if (i % 1_000 == 999) {
          out.reset(); // Or the stream would hold on to every record.
        }
      }
    }
    return new SerializedSample(source.size(), bytes.toByteArray());
  }

  /** Builds the records anew. */
  List<Object> build() throws IOException, ClassNotFoundException {
    List<Object> records = new ArrayList<>(size);
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      while (records.size() < size) {
        records.add(in.readObject());
      }
    }
    return records;
  }
}
