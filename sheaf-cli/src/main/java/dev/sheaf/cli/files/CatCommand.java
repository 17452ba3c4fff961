package dev.sheaf.cli.files;

import dev.sheaf.cli.input.InputException;
import dev.sheaf.internal.ClassFreeReading;
import dev.sheaf.store.DeserializationStream;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code sheaf cat}. */
@Command(
    name = "cat",
    description = "Print the records of object files as JSON Lines.",
    footerHeading = "%nExamples:%n",
    footer = {"  sheaf cat orders.sheaf | head", "  sheaf cat orders/ > orders.jsonl"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class CatCommand implements Callable<Integer> {
  /** Asking whether the output is still open flushes it. */
  private static final int RECORDS_PER_CHECK = 256;

  /** What a shell reports for a program that a closed pipe has ended. */
  private static final int OUTPUT_FAILED = 141;

  @Spec CommandSpec spec;
  @Mixin FileArguments arguments;

  @Option(names = "--classes", description = "Give each object's class, as \"@class\".")
  boolean classes;

  @Override
  public Integer call() throws InputException, IOException {
    PrintWriter out = spec.commandLine().getOut();
    ClassFreeReading reading = new ClassFreeReading();
    long printed = 0;
    try (JsonLines json = new JsonLines(out, classes)) {
      for (Path path : arguments.files()) {
        ObjectFileReader file = ObjectFileReader.open(FileAccess.open(path));
        try (DeserializationStream<Object> records =
            file.read(file.blocks(), Object.class, reading::open)) {
          for (Object record : records) {
            json.write(record);
            if (++printed % RECORDS_PER_CHECK == 0 && out.checkError()) {
              return OUTPUT_FAILED;
            }
          }
        }
      }
    }
    return out.checkError() ? OUTPUT_FAILED : 0;
  }
}
