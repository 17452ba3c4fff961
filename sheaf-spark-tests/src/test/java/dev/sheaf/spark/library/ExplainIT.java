package dev.sheaf.spark.library;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sheaf.Explanation;
import dev.sheaf.Explanation.Problem;
import dev.sheaf.Sheaf;
import dev.sheaf.spark.fixtures.Closures;
import dev.sheaf.spark.fixtures.Pipeline;
import dev.sheaf.spark.support.Wire;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The explainer on closures as this module's Scala compiler makes them. */
class ExplainIT {
  private final Pipeline pipeline = new Pipeline();

  @Test
  void aFieldBringsItsObjectAlong() {
    assertThat(paths(pipeline.usesField())).containsExactly("(lambda in Pipeline.usesField).this");
    assertThat(paths(pipeline.nested())).containsExactly("(lambda in Pipeline.nested).inner.this");
    assertThat(paths(Closures.ofTrait())).containsExactly("(lambda in Scaling.scaled).this");
    assertThat(paths(pipeline.anonymous())).singleElement().asString().endsWith(".$outer");
    assertThat(paths(pipeline.partial())).singleElement().asString().endsWith(".$outer");
    for (Object closure : List.of(pipeline.usesField(), pipeline.anonymous(), pipeline.partial())) {
      assertThat(explain(closure).problems().get(0).fix())
          .contains("local variable", "Scala object");
    }
  }

  @Test
  void theFixesWork() {
    assertThat(paths(pipeline.usesLocalCopy())).isEmpty();
    assertThat(paths(Closures.usesObject())).isEmpty();
  }

  @Test
  void capturesGoByTheirNames() {
    assertThat(paths(pipeline.usesAnother(pipeline)))
        .containsExactly("(lambda in Pipeline.usesAnother).other");
    assertThat(paths(Closures.usesValues()))
        .map(path -> path.substring(path.indexOf(')') + 1))
        .hasSize(3)
        .contains(".settings.connection", ".latest.elem")
        .anyMatch(path -> path.startsWith(".byName"));
    assertThat(explain(Closures.usesValues()).heaviest().get(0).bulkPath())
        .endsWith(".settings.table");
  }

  private static List<String> paths(Object closure) {
    return explain(closure).problems().stream().map(Problem::path).toList();
  }

  private static Explanation explain(Object closure) {
    Explanation explanation = Sheaf.explain(closure);

    assertThat(explanation.isSerializable())
        .as("%s", explanation)
        .isEqualTo(catchThrowable(() -> Wire.javaSerialize(closure)) == null);
    return explanation;
  }
}
