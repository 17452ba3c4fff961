package dev.sheaf.cli.input;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;

/**
 * The text of a file, decompressed and decoded.
 *
 * @param file the file
 * @param content the text, or the start of it
 * @param truncated whether more text follows, so that the last record may be incomplete
 */
record FileText(Path file, String content, boolean truncated) {
  private static final Set<String> COMPRESSIONS =
      Set.of(
          CompressorStreamFactory.GZIP,
          CompressorStreamFactory.BZIP2,
          CompressorStreamFactory.ZSTANDARD);
  private static final int HEAD = 8192;
  private static final String BINARY =
      "holds binary data, not CSV, JSON, Parquet or ORC; export a spreadsheet as CSV, unpack an"
          + " archive, or name the encoding of UTF-16 text with --encoding";

  static FileText read(Path file, Charset encoding, int maxCharacters)
      throws IOException, InputException {
    try (InputStream raw = new BufferedInputStream(Files.newInputStream(file));
        BOMInputStream in =
            BOMInputStream.builder()
                .setInputStream(new BufferedInputStream(decompressed(raw)))
                .setByteOrderMarks(
                    ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
      Charset charset = in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : encoding;
      in.mark(HEAD);
      if (new String(in.readNBytes(HEAD), charset).indexOf('\0') >= 0) {
        throw new InputException(file, BINARY);
      }
      in.reset();
      try (Reader reader = new InputStreamReader(in, charset.newDecoder())) {
        StringWriter text = new StringWriter();
        IOUtils.copyLarge(reader, text, 0, maxCharacters);
        return new FileText(file, text.toString(), reader.read() >= 0);
      } catch (CharacterCodingException e) {
        throw new InputException(
            file,
            "is not "
                + charset
                + " text; if it is text, name its encoding, as in --encoding windows-1252",
            e);
      }
    } catch (EOFException e) {
      throw new InputException(file, "is cut short: its compressed data ends too early", e);
    }
  }

  private static InputStream decompressed(InputStream in) throws IOException {
    String compression;
    try {
      compression = CompressorStreamFactory.detect(in);
    } catch (CompressorException notCompressed) {
      return in;
    }
    return COMPRESSIONS.contains(compression)
        ? new CompressorStreamFactory(true).createCompressorInputStream(compression, in)
        : in;
  }
}
