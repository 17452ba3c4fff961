package dev.sheaf.spark.internal.files;

import dev.sheaf.SheafException;
import dev.sheaf.internal.Loaders;
import dev.sheaf.internal.Trust;
import dev.sheaf.internal.graph.ClassFinder;
import dev.sheaf.spark.internal.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/**
 * Finds the classes of an object file. A file may come from anywhere, so the library's rules of
 * trust hold as well as the application's own.
 */
record FileTrust(List<Class<?>> expected, Trust trust, Loaders application) implements ClassFinder {
  static final String ALLOW = "spark.sheaf.allow";

  static FileTrust of(String[] expectedNames, SparkConf conf, Settings.Setup setup) {
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    Loaders application = new Loaders(context, null, null, setup.trust(), Object.class);
    List<String> allowed =
        Settings.split(conf.get(ALLOW, "")).stream().map(Trust::checkPattern).toList();
    return new FileTrust(
        Stream.of(expectedNames).<Class<?>>map(application::find).toList(),
        new Trust(allowed, List.of(), false),
        application);
  }

  @Override
  public Class<?> find(String name) {
    return application.find(name);
  }

  @Override
  public void admit(Class<?> type) {
    if (expected.stream().noneMatch(root -> trust.admits(type, root))) {
      throw new SheafException(
          "Cannot read "
              + type.getName()
              + ": it is not among the classes that are trusted when reading "
              + expected.get(0).getName()
              + ". If you trust the file's source, pass the class to SheafFiles.read as well, or set "
              + ALLOW
              + "="
              + type.getName(),
          null);
    }
    application.admit(type);
  }
}
