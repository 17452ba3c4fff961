package dev.sheaf.store;

import dev.sheaf.GenericType;
import dev.sheaf.Sheaf;
import dev.sheaf.SheafException;
import dev.sheaf.internal.Configuration;
import dev.sheaf.internal.graph.ClassFinder;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.internal.trust.ExpectedType;
import dev.sheaf.store.internal.file.BlockRecords;
import dev.sheaf.store.internal.file.FileAccess;
import dev.sheaf.store.internal.file.ObjectFileReader;
import dev.sheaf.store.internal.file.ObjectFileWriter;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Type;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file of records that describes its own classes, has checksums, and can be read in parts. Spark
 * writes and reads the same files through {@code SheafFiles}. Immutable and thread-safe.
 *
 * <pre>{@code
 * ObjectFile file = ObjectFile.at(Path.of("orders.sheaf"));
 * file.write(orders);
 * try (DeserializationStream<Order> in = file.read(Order.class)) {
 *   for (Order order : in) { ... }
 * }
 * }</pre>
 */
public final class ObjectFile {
  private static final Sheaf DEFAULT_SHEAF = Sheaf.create();

  private final Path path;
  private final Configuration configuration;
  private final CompressionCodec codec;

  private ObjectFile(Path path, Configuration configuration, CompressionCodec codec) {
    this.path = Objects.requireNonNull(path);
    this.configuration = configuration;
    this.codec = Objects.requireNonNull(codec);
  }

  /** Names a file, which need not exist yet. */
  public static ObjectFile at(Path path) {
    return new ObjectFile(path, Configuration.of(DEFAULT_SHEAF), CompressionCodec.named("sheaf"));
  }

  /** Uses the custom codecs, trust and loader of an instance. Descriptions are always full. */
  public ObjectFile using(Sheaf sheaf) {
    return new ObjectFile(path, Configuration.of(sheaf), codec);
  }

  /** Writes with another codec than {@code sheaf}. A file names its codec, so readers need not. */
  public ObjectFile compressedWith(CompressionCodec codec) {
    return new ObjectFile(path, configuration, codec);
  }

  /**
   * Creates or replaces the file. After any failure the path holds what it held before.
   *
   * @throws SheafException if a record cannot be written
   */
  public void write(Iterable<?> records) throws IOException {
    try (Writer writer = writer()) {
      for (Object record : records) {
        writer.write(record);
      }
      writer.commit();
    }
  }

  /** Starts a file that appears, whole, when the writer commits. */
  public Writer writer() throws IOException {
    return new Writer(this);
  }

  /**
   * Opens the file to read its records lazily. A cut file is refused here; other damage is a {@link
   * dev.sheaf.DamagedDataException} when the reader gets to it.
   *
   * @param type the expected class, which also decides which other classes are trusted
   */
  public <T> DeserializationStream<T> read(Class<T> type) throws IOException {
    return read(type, 0, Long.MAX_VALUE);
  }

  /**
   * Reads only the records that pass a filter. An {@code Expression} of {@code sheaf-sql} is tested
   * on the file's statistics and columns, so that most other records are never built.
   */
  public <T> DeserializationStream<T> read(Class<T> type, Predicate<? super T> filter)
      throws IOException {
    return read(type, type, 0, Long.MAX_VALUE, ScanFilter.of(Objects.requireNonNull(filter)));
  }

  /** Reads records of a generic type, whose arguments are trusted as an expected class is. */
  public <T> DeserializationStream<T> read(GenericType<T> type) throws IOException {
    return read(ExpectedType.classOf(type), type.type(), 0, Long.MAX_VALUE, null);
  }

  /** Reads only those records of a generic type that pass a filter. */
  public <T> DeserializationStream<T> read(GenericType<T> type, Predicate<? super T> filter)
      throws IOException {
    ScanFilter scanFilter = ScanFilter.of(Objects.requireNonNull(filter));
    return read(ExpectedType.classOf(type), type.type(), 0, Long.MAX_VALUE, scanFilter);
  }

  /**
   * Reads the part of the file that a range of its bytes stands for. Ranges that meet end to end
   * give every record exactly once, wherever they are cut.
   */
  public <T> DeserializationStream<T> read(Class<T> type, long from, long to) throws IOException {
    if (from < 0 || to < from) {
      throw new IllegalArgumentException(from + " to " + to + " is not a range of bytes");
    }
    return read(type, type, from, to, null);
  }

  private <T> DeserializationStream<T> read(
      Class<T> type, Type trusted, long from, long to, @Nullable ScanFilter scanFilter)
      throws IOException {
    ClassFinder finder = configuration.finder(trusted, null);
    ObjectFileReader reader = ObjectFileReader.open(FileAccess.open(path));
    BlockRecords<T> records =
        reader.read(
            reader.blocks(from, to),
            type,
            scanFilter,
            in -> configuration.engine().reader(in, finder));
    return new DeserializationStream<>(type) {
      @Override
      protected @Nullable Object fetch() {
        return records.hasNext() ? records.next() : END;
      }

      @Override
      protected void release() {
        records.close();
      }
    };
  }

  /** Returns the number of records, from the file's index. */
  public long count() throws IOException {
    try (ObjectFileReader reader = ObjectFileReader.open(FileAccess.open(path))) {
      return reader.records();
    }
  }

  /** Writes to a hidden file beside the target, for one thread at a time. */
  public static final class Writer implements Closeable {
    private final Path target;
    private final Path temporary;
    private final FileChannel channel;
    private final ObjectFileWriter writer;
    private boolean closed;

    private Writer(ObjectFile file) throws IOException {
      target = file.path;
      if (Files.isDirectory(target)) {
        throw new IOException(target + " is a folder, not a file");
      }
      temporary = target.resolveSibling(".sheaf-" + UUID.randomUUID() + ".tmp");
      try {
        channel =
            FileChannel.open(
                temporary,
                Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE),
                permissionsOf(target));
      } catch (NoSuchFileException e) {
        throw new IOException("Cannot write " + target + ": its folder does not exist", e);
      }
      // The buffer takes the header, so nothing here fails with the channel open.
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel));
      writer =
          new ObjectFileWriter(
              out,
              file.configuration.engine(),
              file.codec.name(),
              file.codec::compressedOutputStream);
    }

    /** A private file must not become readable to others by being replaced. */
    private static FileAttribute<?>[] permissionsOf(Path file) throws IOException {
      return Files.exists(file)
              && file.getFileSystem().supportedFileAttributeViews().contains("posix")
          ? new FileAttribute<?>[] {
            PosixFilePermissions.asFileAttribute(Files.getPosixFilePermissions(file))
          }
          : new FileAttribute<?>[0];
    }

    /**
     * Copies the record's values, so the caller may change it afterwards.
     *
     * @throws SheafException if the record cannot be written; it is then left out, and the writer
     *     can go on
     */
    public void write(@Nullable Object record) throws IOException {
      checkOpen();
      writer.write(record);
    }

    /** Finishes the file, forces it to disk, and renames it to the target in one step. */
    public void commit() throws IOException {
      checkOpen();
      try (Writer self = this) {
        self.writer.finish();
        channel.force(true);
        channel.close();
        Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      }
    }

    private void checkOpen() {
      if (closed) {
        throw new IllegalStateException("The writer is closed");
      }
    }

    /** Discards all that was written, unless it was committed. */
    @Override
    public void close() throws IOException {
      closed = true;
      try {
        channel.close();
      } finally {
        Files.deleteIfExists(temporary);
      }
    }
  }
}
