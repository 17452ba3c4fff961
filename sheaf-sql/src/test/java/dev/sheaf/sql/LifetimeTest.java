package dev.sheaf.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.Sheaf;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** An expression is shared among threads, sent elsewhere and dropped. */
class LifetimeTest {
  /** Public, and without references, so that another loader can load it alone. */
  public record Count(int n) {}

  @Test
  void threadsShareAnExpression() {
    Expression<Count> sevens =
        Expression.compile(
            "CAST(n AS STRING) RLIKE '7$' AND CAST(n AS STRING) <> '7'", Count.class);

    assertThat(IntStream.range(0, 100_000).parallel().mapToObj(Count::new).filter(sevens).count())
        .isEqualTo(9_999);
  }

  @Test
  @SuppressWarnings("unchecked")
  void aSerializedExpressionIsCompiledAgain() throws IOException, ClassNotFoundException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(Expression.compile("n * 2", Count.class));
      out.writeObject(Expression.interpret("n * 3", Count.class));
    }
    ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
    Expression<Count> compiled = (Expression<Count>) in.readObject();
    Expression<Count> interpreted = (Expression<Count>) in.readObject();

    assertThat(compiled.evaluate(new Count(2))).isEqualTo(4);
    assertThat(compiled.getClass().isHidden()).isTrue();
    assertThat(interpreted.evaluate(new Count(2))).isEqualTo(6);
    assertThat(interpreted.getClass().isHidden()).isFalse();
  }

  @Test
  void sheafCopiesAnExpression() {
    assertThat(Sheaf.create().copy(Expression.compile("n * 2", Count.class)).evaluate(new Count(2)))
        .isEqualTo(4);
  }

  @Test
  void aDroppedExpressionsClassIsUnloaded() throws InterruptedException {
    Expression<Count> expression = Expression.compile("n > 1", Count.class);
    assertThat(expression.test(new Count(2))).isTrue();
    Reference<?> generated = new WeakReference<>(expression.getClass());
    expression = null;

    assertCollected(generated);
  }

  @Test
  void theRowsLoaderIsNotKept() throws Exception {
    assertCollected(useAnotherLoader());
  }

  private static Reference<?> useAnotherLoader() throws Exception {
    URL classes = Count.class.getProtectionDomain().getCodeSource().getLocation();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {classes}, null)) {
      Class<?> type = loader.loadClass(Count.class.getName());
      assertThat(Both.value("n + 1", type.getConstructor(int.class).newInstance(1))).isEqualTo(2);
      return new WeakReference<>(loader);
    }
  }

  private static void assertCollected(Reference<?> reference) throws InterruptedException {
    for (int i = 0; i < 50 && reference.get() != null; i++) {
      System.gc();
      Thread.sleep(20);
    }
    assertThat(reference.get()).isNull();
  }
}
