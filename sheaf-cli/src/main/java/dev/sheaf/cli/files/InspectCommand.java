package dev.sheaf.cli.files;

import dev.sheaf.cli.input.InputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code sheaf inspect}. */
@Command(
    name = "inspect",
    description = "Check object files, and show their classes, records and columns.",
    footerHeading = "%nExamples:%n",
    footer = {"  sheaf inspect orders.sheaf", "  sheaf inspect orders/"})
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class InspectCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin FileArguments arguments;

  @Override
  public Integer call() throws InputException, IOException {
    Inspection inspection = new Inspection();
    for (Path path : arguments.files()) {
      inspection.add(path);
    }
    PrintWriter out = spec.commandLine().getOut();
    inspection.print(out);
    out.flush();
    return 0;
  }
}
