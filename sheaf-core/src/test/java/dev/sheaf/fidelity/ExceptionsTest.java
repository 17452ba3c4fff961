package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static dev.sheaf.testing.RoundTrip.eachSurvives;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.sheaf.testing.Box;
import dev.sheaf.testing.RoundTrip;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.nio.file.NoSuchFileException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ExceptionsTest {
  static class Rejected extends RuntimeException {
    final int code;
    Object detail;

    Rejected(int code, Throwable cause) {
      super("rejected", cause);
      this.code = code;
    }

    @Override
    public String getMessage() {
      return code + ": " + super.getMessage();
    }
  }

  static class Quiet extends Exception {
    Quiet() {
      super("quiet", null, false, false);
    }
  }

  @TestFactory
  Stream<DynamicTest> classMessageCauseAndTraceSurvive() {
    Exception withSuppressed = trimmed(new IOException("outer", trimmed(new Error("cause"))));
    withSuppressed.addSuppressed(trimmed(new Rejected(1, withSuppressed.getCause())));
    return eachSurvives(
        trimmed(new Throwable()),
        withSuppressed,
        trimmed(new Rejected(404, null)),
        trimmed(new UncheckedIOException(trimmed(new NoSuchFileException("a", "b", "why")))),
        trimmed(new URISyntaxException("input", "reason", 3)),
        trimmed(new InvocationTargetException(trimmed(new Rejected(2, null)))),
        trimmed(new ClassNotFoundException("name", trimmed(new Error()))));
  }

  @Test
  void aTraceThatWasNeverAskedForTravelsAndPrintsTheSame() {
    Exception exception = new IllegalStateException("outer", new IOException("inner"));
    Exception copy = RoundTrip.copy(exception);
    assertThat(copy.getStackTrace()).isNotEmpty().isEqualTo(exception.getStackTrace());
    assertThat(copy.getCause().getStackTrace()).isEqualTo(exception.getCause().getStackTrace());
    assertThat(Arrays.toString(copy.getStackTrace()))
        .isEqualTo(Arrays.toString(exception.getStackTrace()));
  }

  @Test
  void theClosedFieldsOfAJdkExceptionSurvive() {
    SQLException exception = trimmed(new SQLException("reason", "42000", 17));
    exception.setNextException(trimmed(new SQLException("next")));
    assertSurvives(
        exception,
        copy -> {
          assertThat(copy.getSQLState()).isEqualTo("42000");
          assertThat(copy.getErrorCode()).isEqualTo(17);
          assertThat(copy.getNextException().getMessage()).isEqualTo("next");
        });
  }

  @Test
  void aCauseCanBeSetLaterOnlyIfItCouldBefore() {
    Error cause = new Error();
    assertCopies(
        trimmed(new Exception("unset")), copy -> assertThat(copy.initCause(cause)).hasCause(cause));
    assertCopies(
        trimmed(new Exception("set to null", null)),
        copy -> assertThatIllegalStateException().isThrownBy(() -> copy.initCause(cause)));
  }

  @Test
  void suppressionAndTracesStayTurnedOff() {
    assertSurvives(
        new Quiet(),
        copy -> {
          copy.addSuppressed(new Error());
          assertThat(copy.getSuppressed()).isEmpty();
          assertThat(copy.fillInStackTrace().getStackTrace()).isEmpty();
        });
  }

  @Test
  void anExceptionMayBeInACycleThroughItsField() {
    Rejected rejected = trimmed(new Rejected(1, null));
    rejected.detail = new Box(rejected);
    assertSurvives(rejected);
    assertSurvives(rejected.detail);
  }

  @Test
  void causesAndSuppressedExceptionsMayFormACycle() {
    Exception first = trimmed(new Exception("first"));
    Rejected second = trimmed(new Rejected(2, first));
    first.initCause(second);
    second.addSuppressed(first);
    assertSurvives(first);
    assertSurvives(second);
  }

  /** The test runner's frames would only make each of the many copies slower. */
  private static <T extends Throwable> T trimmed(T throwable) {
    throwable.setStackTrace(Arrays.copyOf(throwable.getStackTrace(), 3));
    return throwable;
  }
}
