package dev.sheaf.internal.codec;

import dev.sheaf.SheafException;
import dev.sheaf.internal.graph.Assembly;
import dev.sheaf.internal.graph.Codec;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.object.StoredLayers;
import dev.sheaf.internal.plan.Plan;
import dev.sheaf.internal.plan.Plan.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Passes over values of a class that is missing or not trusted, since only a field that has been
 * removed may hold them. Each is read as a draft that fails if the record turns out to need it.
 */
final class SkippedCodec extends Codec implements Assembly {
  private final Plan stored;
  private final SheafException refusal;

  private SkippedCodec(Plan stored, SheafException refusal) {
    super(
        Object.class,
        stored.form() == Form.ENUM || stored.form() == Form.SINGLETON
            ? Nature.VALUE
            : Nature.OBJECT,
        stored);
    this.stored = stored;
    this.refusal = refusal;
  }

  /** Throws the refusal for a form whose columns depend on the class. */
  static Codec of(Plan stored, SheafException refusal) {
    if (stored.form() == Form.SCHEMA || stored.form() == Form.SCALA_COLLECTION) {
      throw refusal;
    }
    return new SkippedCodec(stored, refusal);
  }

  @Override
  public ValueWriter writer(WriteSite site) {
    throw new UnsupportedOperationException();
  }

  @Override
  public ValueReader reader(ReadSite site) {
    ValueReader columns =
        switch (stored.form()) {
          case FIELDS -> StoredLayers.skipper(stored.layers(), site);
          case ENUM -> ValueReader.of(site.longs()::next);
          case ARRAY -> new ArrayCodec(Object[].class).reader(site);
          case SINGLETON -> ValueReader.of(() -> null);
          case CUSTOM, KRYO_REGISTERED -> {
            ReadPlace place = site.place("");
            yield ValueReader.ofEach(place::read, place);
          }
          default ->
              StoredLayers.skipper(List.of(new Plan.Layer(stored.name(), true, List.of())), site);
        };
    return ValueReader.of(
        () -> {
          columns.read();
          return site.postpone(this);
        },
        columns::skip);
  }

  @Override
  public int needs(@Nullable Object[] parts) {
    return 0;
  }

  @Override
  public Object create(@Nullable Object[] parts) {
    throw refusal;
  }
}
