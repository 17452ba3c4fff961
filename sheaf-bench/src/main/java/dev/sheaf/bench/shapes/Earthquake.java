package dev.sheaf.bench.shapes;

import static dev.sheaf.cli.records.RecordSource.fresh;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A feature of {@code earthquakes.json}: nested objects, URLs and nulls. */
public final class Earthquake implements Serializable {
  public final String type;
  public final Properties properties;
  public final Geometry geometry;
  public final String id;

  Earthquake(JsonNode json) {
    type = fresh(json.get("type").textValue());
    properties = new Properties(json.get("properties"));
    geometry = new Geometry(json.get("geometry"));
    id = fresh(json.get("id").textValue());
  }

  /** What was measured, under the feed's own names. */
  public static final class Properties implements Serializable {
    public final double mag;
    public final String place;
    public final long time;
    public final long updated;
    public final int tz;
    public final String url;
    public final String detail;
    public final @Nullable Integer felt;
    public final @Nullable Double cdi;
    public final @Nullable Double mmi;
    public final @Nullable String alert;
    public final String status;
    public final int tsunami;
    public final int sig;
    public final String net;
    public final String code;
    public final String ids;
    public final String sources;
    public final String types;
    public final @Nullable Integer nst;
    public final @Nullable Double dmin;
    public final @Nullable Double rms;
    public final @Nullable Double gap;
    public final String magType;
    public final String type;
    public final String title;

    private Properties(JsonNode json) {
      mag = json.get("mag").doubleValue();
      place = fresh(json.get("place").textValue());
      time = json.get("time").longValue();
      updated = json.get("updated").longValue();
      tz = json.get("tz").intValue();
      url = fresh(json.get("url").textValue());
      detail = fresh(json.get("detail").textValue());
      felt = json.hasNonNull("felt") ? json.get("felt").intValue() : null;
      cdi = json.hasNonNull("cdi") ? json.get("cdi").doubleValue() : null;
      mmi = json.hasNonNull("mmi") ? json.get("mmi").doubleValue() : null;
      alert = json.hasNonNull("alert") ? fresh(json.get("alert").textValue()) : null;
      status = fresh(json.get("status").textValue());
      tsunami = json.get("tsunami").intValue();
      sig = json.get("sig").intValue();
      net = fresh(json.get("net").textValue());
      code = fresh(json.get("code").textValue());
      ids = fresh(json.get("ids").textValue());
      sources = fresh(json.get("sources").textValue());
      types = fresh(json.get("types").textValue());
      nst = json.hasNonNull("nst") ? json.get("nst").intValue() : null;
      dmin = json.hasNonNull("dmin") ? json.get("dmin").doubleValue() : null;
      rms = json.hasNonNull("rms") ? json.get("rms").doubleValue() : null;
      gap = json.hasNonNull("gap") ? json.get("gap").doubleValue() : null;
      magType = fresh(json.get("magType").textValue());
      type = fresh(json.get("type").textValue());
      title = fresh(json.get("title").textValue());
    }
  }

  /** Longitude, latitude and depth. */
  public static final class Geometry implements Serializable {
    public final String type;
    public final double[] coordinates;

    private Geometry(JsonNode json) {
      type = fresh(json.get("type").textValue());
      coordinates =
          json.get("coordinates").valueStream().mapToDouble(JsonNode::doubleValue).toArray();
    }
  }
}
