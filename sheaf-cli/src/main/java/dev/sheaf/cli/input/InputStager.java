package dev.sheaf.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Finds out what a path holds and prepares it for Spark. Text is tidied into a copy of bounded
 * size, which also keeps Spark from scanning all of a huge file to infer its schema.
 */
record InputStager(Charset encoding, int maxCharacters, Path scratch) {

  StagedInput stage(Path file) throws IOException, InputException {
    List<Path> parts = parts(file);
    Path first = parts.get(0);
    // Use a plain name: Spark takes a path as a glob, and skips names that start with _ or a dot.
    Path target = Files.createTempDirectory(scratch, "input").resolve("data");
    for (Format format : List.of(Format.PARQUET, Format.ORC)) {
      if (isComplete(first, format == Format.ORC ? "ORC" : "PAR1")) {
        return new StagedInput(
            format, Files.createSymbolicLink(target, file.toAbsolutePath()), List.of(), false);
      } else if (name(first).endsWith("." + format.sparkName())) {
        throw new InputException(first, "is not a complete " + format + " file");
      }
    }

    List<FileText> texts = new ArrayList<>();
    int left = maxCharacters;
    for (Path part : parts) {
      FileText text = FileText.read(part, encoding, left);
      left -= text.content().length();
      if (!text.content().isBlank()) {
        texts.add(text);
      }
      if (text.truncated()) {
        break;
      }
    }
    if (texts.isEmpty()) {
      throw new InputException(file, "is empty");
    }
    boolean truncated = left == 0;
    return isJson(texts.get(0))
        ? new StagedInput(Format.JSON, target, JsonNormalizer.normalize(texts, target), truncated)
        : new StagedInput(Format.CSV, target, CsvNormalizer.normalize(texts, target), truncated);
  }

  private static List<Path> parts(Path file) throws IOException, InputException {
    if (Files.notExists(file)) {
      throw new InputException(file, "no such file or directory");
    }
    List<Path> parts;
    try (Stream<Path> tree = Files.walk(file, FileVisitOption.FOLLOW_LINKS)) {
      parts =
          tree.filter(part -> Files.isRegularFile(part) && !isHidden(file.relativize(part)))
              .filter(part -> part.toFile().length() > 0)
              .sorted()
              .toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    if (parts.isEmpty()) {
      throw new InputException(
          file,
          Files.isDirectory(file)
              ? "holds no data files"
              : Files.isRegularFile(file) ? "is empty" : "is not a regular file");
    }
    return parts;
  }

  /** Spark's own rule, which passes over {@code _SUCCESS} and checksum files. */
  private static boolean isHidden(Path relative) {
    return StreamSupport.stream(relative.spliterator(), false)
        .anyMatch(name -> name.toString().matches("\\..*|_[^=]*"));
  }

  /** Parquet and ORC files start with a word, and have it again in their last four bytes. */
  private static boolean isComplete(Path file, String magic) throws IOException {
    long size = Files.size(file);
    if (size < 8) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(4), ISO_8859_1);
      in.skipNBytes(size - 8);
      return head.startsWith(magic) && new String(in.readNBytes(4), ISO_8859_1).startsWith(magic);
    }
  }

  private static boolean isJson(FileText text) {
    char first = text.content().stripLeading().charAt(0);
    String name = name(text.file());
    return first == '{'
        || name.matches(".*\\.(json|jsonl|ndjson|geojson)(\\.(gz|bz2|zst))?")
        || (first == '[' && !name.matches(".*\\.[ct]sv(\\.\\w+)?"));
  }

  private static String name(Path file) {
    return file.getFileName().toString().toLowerCase(Locale.ROOT);
  }
}
