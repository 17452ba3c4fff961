package dev.sheaf.bench.shapes;

import static dev.sheaf.cli.records.RecordSource.fresh;

import java.io.Serializable;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** A row of {@code birdstrikes.csv}: repeated text, a date and sparse numbers. */
public final class BirdStrike implements Serializable {
  public final String airport;
  public final String aircraft;
  public final String damage;
  public final LocalDate date;
  public final String operator;
  public final String state;
  public final String phase;
  public final String wildlifeSize;
  public final String species;
  public final String timeOfDay;
  public final int otherCost;
  public final int repairCost;
  public final int totalCost;
  public final @Nullable Integer knots;

  BirdStrike(String[] cells) {
    airport = fresh(cells[0]);
    aircraft = fresh(cells[1]);
    damage = fresh(cells[2]);
    date = LocalDate.parse(cells[3]);
    operator = fresh(cells[4]);
    state = fresh(cells[5]);
    phase = fresh(cells[6]);
    wildlifeSize = fresh(cells[7]);
    species = fresh(cells[8]);
    timeOfDay = fresh(cells[9]);
    otherCost = Integer.parseInt(cells[10]);
    repairCost = Integer.parseInt(cells[11]);
    totalCost = Integer.parseInt(cells[12]);
    knots = cells[13].isEmpty() ? null : Integer.valueOf(cells[13]);
  }
}
