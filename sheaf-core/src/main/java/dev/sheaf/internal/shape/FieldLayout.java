package dev.sheaf.internal.shape;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.frame.Sink;
import dev.sheaf.internal.frame.Source;
import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.CopySite;
import dev.sheaf.internal.graph.Encoder;
import dev.sheaf.internal.graph.ReadSite;
import dev.sheaf.internal.graph.ValueCopier;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.ValueWriter;
import dev.sheaf.internal.graph.WriteSite;
import dev.sheaf.internal.plan.Kind;
import dev.sheaf.internal.plan.Plan;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A type with a fixed list of fields, each in a column or place of its own: an ordinary class, a
 * record, a box, a date. A subclass reaches the fields in two ways: boxed, for the interpreter, and
 * through handles, which only generated code asks for.
 */
public abstract non-sealed class FieldLayout extends TypeLayout {
  private static final Object[] NO_ARGUMENTS = {};

  /**
   * One field.
   *
   * @param declared null if the type has no plan, and so no names
   * @param omissible whether the constructor also sets it, so that a live resource can be left out
   * @param onlyType the one type that it can hold, if that may be immutable
   */
  public record Field(
      Kind kind, Plan.@Nullable Field declared, boolean omissible, @Nullable Class<?> onlyType) {
    /** A part of a value, such as the seconds of an instant. */
    public Field(Kind kind) {
      this(kind, null, false, null);
    }
  }

  final Field[] fields;

  /** Whether the constructor takes all the fields. Otherwise it takes none, and they are set. */
  final boolean constructs;

  /** How many of the fields are places. */
  final int places;

  protected FieldLayout(Class<?> type, boolean inert, List<Field> fields, boolean constructs) {
    super(type, inert);
    this.fields = fields.toArray(new Field[0]);
    this.constructs = constructs;
    places = placesBefore(this.fields.length);
  }

  final int placesBefore(int field) {
    return (int)
        Arrays.stream(fields, 0, field).filter(each -> each.kind == Kind.REFERENCE).count();
  }

  protected abstract @Nullable Object get(int field, Object owner);

  /** {@code (Object) kind}. */
  protected abstract MethodHandle getter(int field);

  protected abstract @Nullable Object construct(@Nullable Object[] arguments);

  /** Takes each argument as its kind, and returns an {@code Object}. */
  protected abstract MethodHandle constructor();

  /** Needed only where the constructor takes no fields. */
  protected void set(int field, Object owner, @Nullable Object value) {
    throw new UnsupportedOperationException();
  }

  /** {@code (Object, kind) void}. */
  protected MethodHandle setter(int field) {
    throw new UnsupportedOperationException();
  }

  /**
   * Finishes an object some of whose places gave drafts; needed only where there are places. Its
   * parts are the constructor's arguments, if that takes any, and otherwise the holes.
   */
  protected Assembly unfinished() {
    throw new UnsupportedOperationException();
  }

  /**
   * How many numeric fields in a row start at a field, or zero if no such run starts there. A run
   * also ends where a generated method does.
   */
  final int runOfNumbers(int first) {
    int method = Generator.FIELDS_PER_METHOD;
    if (first % method != 0 && isNumber(first - 1)) {
      return 0;
    }
    int end = first;
    while (isNumber(end) && (end == first || end % method != 0)) {
      end++;
    }
    return end - first;
  }

  private boolean isNumber(int field) {
    return field < fields.length && fields[field].kind.javaType().isPrimitive();
  }

  /**
   * Notes a draft among an object's <i>holes</i>: the places whose values are not ready, with one
   * slot for each place.
   */
  final Object @Nullable [] withHole(Object @Nullable [] holes, int place, Object draft) {
    if (draft == Draft.ABSENT) {
      return holes;
    }
    if (holes == null) {
      holes = new Object[places];
      Arrays.fill(holes, Draft.ABSENT);
    }
    holes[place] = draft;
    return holes;
  }

  /** The object, or a draft of it if it has holes. */
  final Object filled(Object object, Object @Nullable [] holes) {
    return holes == null ? object : Draft.of(object, unfinished(), holes);
  }

  /** A draft of an object whose constructor must wait for some of its arguments. */
  final Object awaiting(@Nullable Object[] arguments) {
    return new Draft(unfinished(), arguments);
  }

  /** Gives the value of each field in turn, from columns or from an original. */
  private interface Values {
    @Nullable Object next(int field, Object original);
  }

  private @Nullable Object build(Values values, Object original) {
    if (constructs) {
      @Nullable Object[] arguments = new Object[fields.length];
      boolean waits = false;
      for (int i = 0; i < arguments.length; i++) {
        arguments[i] = values.next(i, original);
        waits |= arguments[i] instanceof Draft;
      }
      return waits ? awaiting(arguments) : construct(arguments);
    }
    Object object = Objects.requireNonNull(construct(NO_ARGUMENTS));
    Object[] holes = null;
    for (int i = 0, place = 0; i < fields.length; i++) {
      Object value = values.next(i, original);
      if (value instanceof Draft) {
        holes = withHole(holes, place, value);
      } else {
        set(i, object, value);
      }
      place += fields[i].kind == Kind.REFERENCE ? 1 : 0;
    }
    return filled(object, holes);
  }

  @Override
  public final ValueWriter interpreter(WriteSite site) {
    return new Writer(site);
  }

  @Override
  public final ValueReader interpreter(ReadSite site) {
    return new Reader(site);
  }

  @Override
  public final ValueCopier copier(CopySite site) {
    Copier copier = new Copier(site);
    Tier<ValueCopier> tier = new Tier<>(Mode.COPY, copier, copier, site);
    return original -> {
      ValueCopier code = Objects.requireNonNull(tier.code());
      if (code != copier) {
        site.replaceCopier(code); // A copier's shape never changes, so the counting can stop.
      }
      return code.copy(original);
    };
  }

  private final class Writer extends ValueWriter implements LayoutInterpreter {
    private final Encoder encoder;
    private final Sink[] columns = new Sink[fields.length];

    Writer(WriteSite site) {
      encoder = site.encoder();
      for (int i = 0; i < fields.length; i++) {
        Field field = fields[i];
        columns[i] =
            field.declared == null
                ? FieldColumns.sink(field.kind, site)
                : FieldColumns.sink(field.declared, site);
      }
    }

    @Override
    public void write(Object value) {
      encoder.enter();
      for (int i = 0; i < columns.length; i++) {
        FieldColumns.write(fields[i].kind, fields[i].omissible, columns[i], get(i, value));
      }
      encoder.leave();
    }

    @Override
    public TypeLayout layout() {
      return FieldLayout.this;
    }

    @Override
    public List<?> columns() {
      return Arrays.asList(columns);
    }
  }

  private final class Reader extends ValueReader implements LayoutInterpreter, Values {
    private final Source[] columns = new Source[fields.length];

    Reader(ReadSite site) {
      for (int i = 0; i < fields.length; i++) {
        Field field = fields[i];
        columns[i] =
            field.declared == null
                ? FieldColumns.source(field.kind, site)
                : FieldColumns.source(field.declared, site);
      }
    }

    @Override
    public @Nullable Object read() {
      return build(this, this);
    }

    @Override
    public @Nullable Object next(int field, Object unused) {
      return FieldColumns.read(fields[field].kind, columns[field]);
    }

    @Override
    public void skip(int count) {
      Source.skipEach(columns, count);
    }

    @Override
    public TypeLayout layout() {
      return FieldLayout.this;
    }

    @Override
    public List<?> columns() {
      return Arrays.asList(columns);
    }
  }

  private final class Copier implements ValueCopier, LayoutInterpreter, Values {
    private final @Nullable CopyPlace[] columns = new CopyPlace[fields.length];

    Copier(CopySite site) {
      for (int i = 0; i < fields.length; i++) {
        Field field = fields[i];
        if (field.kind == Kind.REFERENCE
            && (field.onlyType == null || !site.isOwnCopy(field.onlyType))) {
          columns[i] = FieldColumns.copyPlace(Objects.requireNonNull(field.declared), site);
        }
      }
      if (Arrays.stream(columns).allMatch(Objects::isNull)) {
        site.noteNoPlaces();
      }
    }

    @Override
    public @Nullable Object copy(Object original) {
      return build(this, original);
    }

    @Override
    public @Nullable Object next(int field, Object original) {
      Object value = get(field, original);
      CopyPlace place = columns[field];
      if (place == null) {
        return value;
      }
      return fields[field].omissible ? place.copyOrOmit(value) : place.copy(value);
    }

    @Override
    public TypeLayout layout() {
      return FieldLayout.this;
    }

    @Override
    public List<?> columns() {
      return Arrays.asList(columns);
    }
  }
}
