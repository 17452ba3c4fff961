package dev.sheaf.limits;

import dev.sheaf.SheafException;
import dev.sheaf.internal.scan.Columns;
import dev.sheaf.internal.scan.LongVector;
import dev.sheaf.internal.scan.ScanFilter;
import dev.sheaf.internal.scan.Selection;
import dev.sheaf.internal.scan.Step;
import dev.sheaf.internal.scan.TextVector;
import dev.sheaf.internal.scan.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Asks for every kind of vector on the paths that the samples have, and takes every third row. */
final class Prying implements ScanFilter, Selection {
  private static final Vector.Reading AS_STORED =
      new Vector.Reading(
          null,
          value -> {
            throw new SheafException("It does not fit", null);
          });

  private static final List<List<Step>> PATHS =
      Stream.concat(
              Stream.<List<Step>>of(
                  List.of(new Step.Entry("a")),
                  List.of(new Step.Element(0)),
                  List.of(new Step.Size()),
                  List.of()),
              Stream.of("c", "f", "text", "any", "next", "runs", "price", "coded", "mixed")
                  .map(name -> List.<Step>of(new Step.Field(name))))
          .toList();

  private final List<TextVector> texts = new ArrayList<>();
  private int rows;

  @Override
  public boolean test(Object record) {
    return true;
  }

  @Override
  public boolean readsColumns() {
    return true;
  }

  @Override
  public Selection select(Columns frame) {
    rows = frame.rowCount();
    texts.clear();
    for (List<Step> path : PATHS) {
      frame.presence(path);
      frame.longs(path, LongVector.Unit.INT, AS_STORED);
      frame.longs(path, LongVector.Unit.DAYS, AS_STORED);
      frame.longs(path, LongVector.Unit.MICROS, AS_STORED);
      frame.doubles(path, AS_STORED);
      frame.objects(path, AS_STORED);
      texts.add(frame.texts(path, AS_STORED));
    }
    return this;
  }

  @Override
  public int size() {
    return rows / 3;
  }

  @Override
  public int row(int index) {
    return 3 * index + 2;
  }

  @Override
  public boolean isCertain(int row) {
    return true;
  }

  @Override
  public Object standIn(int row) {
    texts.forEach(vector -> vector.text(row));
    return null;
  }
}
