package dev.sheaf.spark.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sheaf.spark.SheafSerializer;
import dev.sheaf.spark.support.UserJar;
import dev.sheaf.spark.support.Wire;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.apache.spark.SparkConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checkpoints and write-ahead logs outlive the classes that they were written from. */
class ChangedClassIT {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {"", "long seat;", "int row;", "int seat; int row;"})
  void aChangedClassIsRefusedByName(String newFields) {
    assertThatThrownBy(() -> writeThenRead(new SparkConf(false), "int seat;", newFields))
        .hasMessageContaining(UserJar.CLASS_NAME)
        .isNotInstanceOf(AssertionError.class);
  }

  @Test
  void aRecompiledClassIsStillRead() throws IOException, ReflectiveOperationException {
    assertThat(writeThenRead(new SparkConf(false), "int seat;", "int seat; void added() {}"))
        .containsOnly("ticket 7");
  }

  @Test
  void withAWriteAheadLogFieldsAreMatchedByName() throws IOException, ReflectiveOperationException {
    SparkConf conf =
        new SparkConf(false).set("spark.streaming.receiver.writeAheadLog.enable", "true");

    assertThat(writeThenRead(conf, "int seat;", "String added;")).containsOnly("ticket 7");
  }

  private List<String> writeThenRead(SparkConf conf, String oldFields, String newFields)
      throws IOException, ReflectiveOperationException {
    try (URLClassLoader before = UserJar.compile(directory.resolve("old"), oldFields).newLoader();
        URLClassLoader after = UserJar.compile(directory.resolve("new"), newFields).newLoader()) {
      byte[] bytes =
          Wire.write(new SheafSerializer(conf), Collections.nCopies(50, UserJar.ticket(before, 7)));
      return Wire.read(new SheafSerializer(conf).setDefaultClassLoader(after), bytes).stream()
          .map(Object::toString)
          .toList();
    }
  }
}
