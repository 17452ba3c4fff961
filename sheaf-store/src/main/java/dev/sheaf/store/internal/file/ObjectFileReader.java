package dev.sheaf.store.internal.file;

import dev.sheaf.SheafException;
import dev.sheaf.internal.OpenReader;
import dev.sheaf.internal.codec.ClassFreeCatalog;
import dev.sheaf.internal.encoding.ByteSink;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.LittleEndian;
import dev.sheaf.internal.encoding.MalformedException;
import dev.sheaf.internal.graph.CodecCatalog;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Outline;
import dev.sheaf.internal.scan.BlockFacts;
import dev.sheaf.internal.scan.FileFacts;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.internal.stats.Statistics;
import dev.sheaf.store.internal.SparkKeys;
import dev.sheaf.store.internal.compression.Compression;
import dev.sheaf.store.internal.packing.PackingInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An open object file whose header, trailer and index have been checked. Not thread-safe. */
public final class ObjectFileReader extends FileReader {
  private static final int MAX_HEADER = 256;

  private final Compression codec;
  private final List<Block> blocks;
  private final Outline outline;
  private final BlockStatistics statistics;

  ObjectFileReader(FileAccess file) {
    super(file);
    checkPrefix();
    long indexStart = indexStart(FileFormat.MAGIC, FileFormat.PREFIX);
    ChunkInput header =
        new ChunkInput(file).open(FileFormat.PREFIX, Math.min(indexStart, MAX_HEADER));
    codec = codecIn(header.readChunk());
    blocks =
        parse(
            indexStart,
            file.size() - FileFormat.TRAILER,
            index -> blocksIn(index, header.offset(), indexStart));
    long blocksEnd = blocks.isEmpty() ? header.offset() : blocks.get(blocks.size() - 1).end();
    outline = parse(blocksEnd, indexStart, in -> checked(Outline.read(in)));
    statistics = new BlockStatistics(file, blocks);
  }

  /** Takes over the file, and closes it if it is not an object file. */
  public static ObjectFileReader open(FileAccess file) throws IOException {
    return of(FileReader.open(file));
  }

  /** Returns the same file, or closes it if it is a table file. */
  public static ObjectFileReader of(FileReader reader) throws IOException {
    if (reader instanceof ObjectFileReader objects) {
      return objects;
    }
    reader.close();
    throw new SheafException(
        "Cannot read objects from %s: this is a table file. Load it as a DataFrame"
            .formatted(reader.file.name()),
        null);
  }

  private void checkPrefix() {
    byte[] prefix = new byte[(int) Math.min(file.size(), FileFormat.PREFIX)];
    file.read(0, prefix, 0, prefix.length);
    if (startsWith(prefix, TableFormat.MAGIC)) {
      throw cutOff();
    } else if (!startsWith(prefix, FileFormat.MAGIC)) {
      throw file.damaged("this is not a Sheaf object file or table file", 0);
    } else if (file.size() < FileFormat.PREFIX + FileFormat.TRAILER) {
      throw cutOff();
    }
    int version = prefix[Long.BYTES] & 0xFF;
    if (version != FileFormat.VERSION) {
      throw unknownVersion(version, Long.BYTES);
    }
  }

  /** Whether the bytes start with a magic number, or with its beginning if they are shorter. */
  private static boolean startsWith(byte[] bytes, long magic) {
    byte[] expected = new byte[Long.BYTES];
    LittleEndian.putLong(expected, 0, magic);
    int compared = Math.min(bytes.length, Long.BYTES);
    return Arrays.equals(bytes, 0, compared, expected, 0, compared);
  }

  private Compression codecIn(ByteSource header) {
    int length = header.remaining();
    String name =
        new String(header.array(), header.take(length), length, StandardCharsets.US_ASCII);
    if (!Compression.names().contains(name)) {
      throw file.damaged("this release has no codec named \"" + name + "\"", FileFormat.PREFIX);
    }
    return Compression.find(name, new SparkKeys(Map.of())).orElseThrow();
  }

  private static List<Block> blocksIn(ByteSource index, long start, long end) {
    List<Block> blocks = new ArrayList<>();
    while (index.remaining() > 0) {
      int records = index.getCount(Integer.MAX_VALUE);
      long statistics = advance(start, index.getUnsigned(), end);
      if (statistics == start) {
        throw new MalformedException("a block has no data");
      }
      Block block =
          new Block(records, start, statistics, advance(statistics, index.getUnsigned(), end));
      blocks.add(block);
      start = block.end();
    }
    return List.copyOf(blocks);
  }

  private static long advance(long offset, long length, long end) {
    if (length < 0 || length > end - offset) {
      throw new MalformedException("a block runs into the index");
    }
    return offset + length;
  }

  /** Refuses a type number that this release does not know, before a schema or a scan meets it. */
  private static Outline checked(Outline outline) {
    CodecCatalog catalog = new ClassFreeCatalog();
    for (Outline.Node type : outline.types()) {
      if (type.plan() == null) {
        catalog.numbered(type.number());
      }
    }
    return outline;
  }

  private <T> T parse(long from, long to, Function<ByteSource, T> parser) {
    try {
      return parser.apply(new ChunkInput(file).readSection(from, to));
    } catch (MalformedException e) {
      throw file.damaged(String.valueOf(e.getMessage()), from);
    }
  }

  public String codecName() {
    return codec.name();
  }

  public Outline outline() {
    return outline;
  }

  /** The serialized outline, which is equal for files that have the same types. */
  public ByteBuffer outlineBytes() {
    ByteSink out = new ByteSink();
    outline.write(out);
    return ByteBuffer.wrap(out.toByteArray());
  }

  public List<Block> blocks() {
    return blocks;
  }

  /** The blocks that start in a range. Ranges that tile the file give every block once. */
  public List<Block> blocks(long from, long to) {
    return blocks.stream().filter(block -> block.start() >= from && block.start() < to).toList();
  }

  @Override
  public long records() {
    return blocks.stream().mapToLong(Block::records).sum();
  }

  public Statistics statistics(Block block) {
    return statistics.parse(block, Statistics::read);
  }

  /**
   * Reads some of the blocks. The file closes with the result.
   *
   * @param decoding starts to read the frames of one block
   */
  public <T> BlockRecords<T> read(
      List<Block> chosen, Class<T> type, Function<InputStream, OpenReader> decoding) {
    return read(chosen, type, null, decoding);
  }

  /** Reads those records of the blocks that pass a filter, or all if there is none. */
  public <T> BlockRecords<T> read(
      List<Block> chosen,
      Class<T> type,
      @Nullable ScanFilter scanFilter,
      Function<InputStream, OpenReader> decoding) {
    if (scanFilter == null) {
      return new BlockRecords<>(file, codec, inRuns(chosen.iterator()), type, decoding);
    }
    FileFacts facts =
        new FileFacts(
            outline,
            Kind.boxed(type),
            node -> {
              OpenReader reader = decoding.apply(InputStream.nullInputStream());
              try {
                return reader.codecOf(node);
              } finally {
                reader.close();
              }
            });
    Iterator<Block> promising =
        chosen.stream()
            .filter(
                block ->
                    scanFilter.mayPass(
                        new BlockFacts(
                            facts,
                            block.records(),
                            path -> statistics.parse(block, in -> Statistics.find(in, path)))))
            .iterator();
    return new BlockRecords<>(
        file,
        codec,
        inRuns(promising),
        type,
        in -> decoding.apply(forScan(in)).where(type, scanFilter));
  }

  /** Leaves text compressed until it is used, since a scan may never need it. */
  private static InputStream forScan(InputStream frames) {
    if (frames instanceof PackingInputStream packing) {
      packing.deferTexts();
    }
    return frames;
  }

  private Iterator<Block> inRuns(Iterator<Block> wanted) {
    return file.isRemote() ? new BlockRuns(file, wanted) : wanted;
  }
}
