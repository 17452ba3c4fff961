package dev.sheaf.bench.shapes;

import dev.sheaf.cli.records.RecordSource;
import java.io.Serializable;
import java.time.LocalDateTime;
import java.util.List;

/** A row of {@code seattle-weather-hourly-normals.csv}: a timestamp and short decimals. */
public final class WeatherHour implements Serializable {
  public final LocalDateTime time;
  public final double pressure;
  public final double temperature;
  public final double wind;

  private WeatherHour(String[] cells) {
    time = LocalDateTime.parse(cells[0]);
    pressure = Double.parseDouble(cells[1]);
    temperature = Double.parseDouble(cells[2]);
    wind = Double.parseDouble(cells[3]);
  }

  private WeatherHour(WeatherHour parsed) {
    LocalDateTime t = parsed.time;
    time =
        LocalDateTime.of(t.getYear(), t.getMonth(), t.getDayOfMonth(), t.getHour(), t.getMinute());
    pressure = parsed.pressure;
    temperature = parsed.temperature;
    wind = parsed.wind;
  }

  /** Parses once and copies, since parsing would take most of an iteration's time. */
  static RecordSource source(List<String[]> rows) {
    return RecordSource.of(rows.stream().map(WeatherHour::new).toList(), WeatherHour::new);
  }
}
