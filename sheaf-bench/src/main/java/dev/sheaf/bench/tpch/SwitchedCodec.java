package dev.sheaf.bench.tpch;

import dev.sheaf.cli.jobs.Contender;
import java.io.InputStream;
import java.io.OutputStream;
import org.apache.spark.SparkConf;
import org.apache.spark.io.CompressionCodec;
import org.apache.spark.io.LZ4CompressionCodec;

/**
 * Lets codecs take turns in one Spark context, so that they run under the same compiled query code.
 * Like the codecs it stands for, it passes Spark's test for joining streams.
 */
public final class SwitchedCodec extends LZ4CompressionCodec {
  private static volatile CompressionCodec current = Contender.LZ4.codec();

  /** Called by Spark. */
  public SwitchedCodec(SparkConf conf) {
    super(conf);
  }

  /** To be called between queries only. */
  static void use(CompressionCodec codec) {
    current = codec;
  }

  @Override
  public OutputStream compressedOutputStream(OutputStream out) {
    return current.compressedOutputStream(out);
  }

  @Override
  public InputStream compressedInputStream(InputStream in) {
    return current.compressedInputStream(in);
  }
}
