package dev.sheaf.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.RecordReader;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.internal.Configuration;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.internal.scan.Columns;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.internal.scan.Selection;
import dev.sheaf.testing.Streams;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Collections;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;

class FailedReadsTest {
  private final Sheaf sheaf = Sheaf.create();

  @Test
  void anUndeclaredExceptionInsideARecordPassesThroughAndSpoilsNoLaterRead() {
    byte[] large = sheaf.serialize(new Object[] {new int[1], new byte[1 << 20]});
    TimeoutException failure = new TimeoutException();
    InputStream failing =
        new ByteArrayInputStream(large) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            if (pos > large.length / 2) {
              sneak(failure);
            }
            return super.read(bytes, offset, length);
          }
        };
    try (RecordReader<Object[]> reader = sheaf.reader(failing, Object[].class)) {
      assertThatThrownBy(() -> reader.iterator().next()).isSameAs(failure);
    }

    int[] shared = {7};
    Object[] copy =
        sheaf.deserialize(sheaf.serialize(new Object[] {shared, shared}), Object[].class);
    assertThat(copy[1]).isSameAs(copy[0]).isEqualTo(shared);
  }

  @Test
  void aFaultOfSheafsOwnIsNotCalledDamage() {
    Configuration configuration = Configuration.of(sheaf);
    byte[] sound = Streams.write(sheaf, Collections.nCopies(100, 1));
    OpenReader reader =
        configuration
            .engine()
            .reader(new ByteArrayInputStream(sound), configuration.finder(Object.class, null));
    reader.where(
        Object.class,
        new ScanFilter() {
          @Override
          public boolean test(Object record) {
            return false;
          }

          @Override
          public boolean readsColumns() {
            return true;
          }

          @Override
          public Selection select(Columns frame) {
            frame.presence(null); // Fails within Sheaf's code.
            return null;
          }
        });

    assertThatThrownBy(reader::read)
        .isExactlyInstanceOf(SheafException.class)
        .hasCauseInstanceOf(NullPointerException.class);
    reader.close();
    assertThat(Streams.read(sheaf, sound)).hasSize(100).containsOnly(1);
  }

  @SuppressWarnings("unchecked")
  private static <E extends Exception> void sneak(Exception failure) throws E {
    throw (E) failure;
  }
}
