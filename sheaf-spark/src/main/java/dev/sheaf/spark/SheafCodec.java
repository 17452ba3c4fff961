package dev.sheaf.spark;

import dev.sheaf.spark.internal.Checked;
import dev.sheaf.spark.internal.JavaVersion;
import dev.sheaf.store.CompressionCodec;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.io.LZ4CompressionCodec;

/**
 * Sheaf as Spark's codec: {@code spark.io.compression.codec=dev.sheaf.spark.SheafCodec}. It packs
 * rows by column, and gives all else to LZ4.
 *
 * <p>It extends the LZ4 codec only because Spark tests for the stock classes before it joins
 * streams, as batch fetches and fast spill merges do.
 */
public final class SheafCodec extends LZ4CompressionCodec {
  private static final String TEXT = "spark.sheaf.codec.text";

  private final CompressionCodec codec;
  private final boolean refusesEmptyInput;

  /** Called by Spark. */
  public SheafCodec(SparkConf conf) {
    super(conf);
    JavaVersion.require();
    refusesEmptyInput = TruncationCheckingInput.codecInputIsNeverEmpty(conf);
    codec =
        CompressionCodec.named(
            "sheaf", conf.contains(TEXT) ? Map.of(TEXT, conf.get(TEXT)) : Map.of());
  }

  @Override
  public OutputStream compressedOutputStream(OutputStream out) {
    try {
      return codec.compressedOutputStream(out);
    } catch (IOException e) {
      throw Checked.sneak(e);
    }
  }

  @Override
  public InputStream compressedInputStream(InputStream in) {
    try {
      return codec.compressedInputStream(TruncationCheckingInput.of(in, refusesEmptyInput));
    } catch (IOException e) {
      throw Checked.sneak(e);
    }
  }
}
