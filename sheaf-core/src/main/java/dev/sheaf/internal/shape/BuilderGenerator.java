package dev.sheaf.internal.shape;

import static java.lang.invoke.MethodType.methodType;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2C;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.IF_ICMPGT;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.sheaf.internal.cycle.Assembly;
import dev.sheaf.internal.cycle.Draft;
import dev.sheaf.internal.encoding.ByteSource;
import dev.sheaf.internal.encoding.DoubleEncoding;
import dev.sheaf.internal.encoding.RowNumber;
import dev.sheaf.internal.frame.DoubleSource;
import dev.sheaf.internal.frame.Lengths;
import dev.sheaf.internal.frame.LongSource;
import dev.sheaf.internal.frame.StringSource;
import dev.sheaf.internal.graph.BuildSite;
import dev.sheaf.internal.graph.CopyPlace;
import dev.sheaf.internal.graph.ReadPlace;
import dev.sheaf.internal.graph.ValueReader;
import dev.sheaf.internal.graph.WritePlace;
import dev.sheaf.internal.plan.Kind;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;

/**
 * Generates the reader or the copier of a shape. A field is the equal of {@code object.field =
 * column.next()}, or of {@code object.field = place.copy(original.field)}. A place that is read
 * compares the next type with each that it has met, and goes on in that type's method.
 */
final class BuilderGenerator extends Generator {
  /** Takes the original, or null in a reader. */
  private static final MethodType NODE = methodType(Object.class, Object.class);

  private static final MethodType PLACE = methodType(Object.class);

  /** Takes the first three variables below, and returns the holes. */
  private static final MethodType FIELDS =
      methodType(Object[].class, Object.class, Object.class, Object[].class);

  private static final MethodType CELLS = methodType(void.class, Object[].class);

  // Variables for fields. A constructor's arguments start at the last.
  private static final int ORIGINAL = 1;
  private static final int OBJECT = 2;
  private static final int HOLES = 3;
  private static final int GROUP_INDEX = 4;
  private static final int VALUE = 5;

  // Variables for containers.
  private static final int PARTS = 1;
  private static final int COUNT = 2;
  private static final int INDEX = 3;
  private static final int SIZE = 4;

  private final boolean copying;
  private final boolean row;

  BuilderGenerator(Shape shape) {
    super(shape);
    copying = shape.mode == Mode.COPY;
    row = shape.mode == Mode.READ_ROW;
  }

  @Override
  void addEntry() {
    Body body = copying ? new Body("copy", NODE) : new Body("read", PLACE);
    body.local(ALOAD, 0);
    (copying ? body.local(ALOAD, ORIGINAL) : body.op(ACONST_NULL))
        .callOwn(nameOf(shape.root()), NODE)
        .end(ARETURN);
  }

  @Override
  void addNode(Shape.Node node) {
    Body body = new Body(nameOf(node), NODE);
    if (!(node.layout() instanceof FieldLayout layout)) {
      readParts(body, node, (ContainerLayout) node.layout());
    } else if (layout.constructs) {
      construct(body, node, layout);
    } else {
      createAndFill(body, node, layout);
    }
    body.end(ARETURN);
  }

  private void createAndFill(Body body, Shape.Node node, FieldLayout layout) {
    int count = layout.fields.length;
    body.invoke(layout.constructor(), () -> {}).local(ASTORE, OBJECT);
    body.op(ACONST_NULL).local(ASTORE, HOLES);
    for (int first = 0; first < count; first += FIELDS_PER_METHOD) {
      Body part = count > FIELDS_PER_METHOD ? callNewFiller(body) : body;
      int end = Math.min(first + FIELDS_PER_METHOD, count);
      forFields(part, node, first, end, GROUP_INDEX, (i, atIndex) -> fill(part, node, i, atIndex));
      if (part != body) {
        part.local(ALOAD, HOLES).end(ARETURN);
      }
    }
    body.constant(layout, FieldLayout.class).local(ALOAD, OBJECT).local(ALOAD, HOLES);
    body.call(FieldLayout.class, "filled");
  }

  private Body callNewFiller(Body body) {
    String name = nextName();
    body.local(ALOAD, 0).local(ALOAD, ORIGINAL).local(ALOAD, OBJECT).local(ALOAD, HOLES);
    body.callOwn(name, FIELDS).local(ASTORE, HOLES);
    return new Body(name, FIELDS);
  }

  /** Sets one field. */
  private void fill(Body body, Shape.Node node, int index, boolean atIndex) {
    FieldLayout layout = (FieldLayout) node.layout();
    next(body, node, index, atIndex);
    body.local(opcode(layout, index, ISTORE), VALUE);
    Label done = new Label();
    if (layout.fields[index].kind() == Kind.REFERENCE) {
      Label whole = new Label();
      body.local(ALOAD, VALUE).typed(INSTANCEOF, Draft.class).jump(IFEQ, whole);
      body.constant(layout, FieldLayout.class)
          .local(ALOAD, HOLES)
          .number(layout.placesBefore(index))
          .local(ALOAD, VALUE);
      body.call(FieldLayout.class, "withHole").local(ASTORE, HOLES).jump(GOTO, done).at(whole);
    }
    body.invoke(
        layout.setter(index),
        () -> body.local(ALOAD, OBJECT).local(opcode(layout, index, ILOAD), VALUE));
    body.at(done);
  }

  private static int opcode(FieldLayout layout, int index, int forInt) {
    return Type.getType(layout.fields[index].kind().javaType()).getOpcode(forInt);
  }

  private void construct(Body body, Shape.Node node, FieldLayout layout) {
    int count = layout.fields.length;
    IntConsumer load = i -> body.local(opcode(layout, i, ILOAD), VALUE + 2 * i);
    Label waits = new Label();
    forFields(
        body,
        node,
        0,
        count,
        GROUP_INDEX,
        (i, atIndex) -> {
          next(body, node, i, atIndex);
          body.local(opcode(layout, i, ISTORE), VALUE + 2 * i);
        });
    for (int i = 0; i < count; i++) {
      if (layout.fields[i].kind() == Kind.REFERENCE) {
        load.accept(i);
        body.typed(INSTANCEOF, Draft.class).jump(IFNE, waits);
      }
    }
    body.invoke(layout.constructor(), () -> IntStream.range(0, count).forEach(load));
    if (layout.places == 0) {
      return;
    }
    body.op(ARETURN).at(waits).constant(layout, FieldLayout.class);
    body.number(count).typed(ANEWARRAY, Object.class);
    for (int i = 0; i < count; i++) {
      Kind kind = layout.fields[i].kind();
      body.op(DUP).number(i);
      load.accept(i);
      if (kind.javaType().isPrimitive()) {
        body.call(INVOKESTATIC, kind.box(), "valueOf", methodType(kind.box(), kind.javaType()));
      }
      body.op(AASTORE);
    }
    body.call(FieldLayout.class, "awaiting");
  }

  /** Pushes the value for a field. */
  private void next(Body body, Shape.Node node, int index, boolean atIndex) {
    FieldLayout layout = (FieldLayout) node.layout();
    FieldLayout.Field field = layout.fields[index];
    Shape.Column column = node.columns.get(index);
    if (!copying) {
      read(body, field.kind(), column, atIndex);
    } else if (shape.slots.get(column.slot()) == null) {
      body.invoke(layout.getter(index), () -> body.local(ALOAD, ORIGINAL));
    } else {
      body.slot(column.slot(), CopyPlace.class);
      body.invoke(layout.getter(index), () -> body.local(ALOAD, ORIGINAL));
      body.call(CopyPlace.class, field.omissible() ? "copyOrOmit" : "copy");
    }
  }

  private void read(Body body, Kind kind, Shape.Column column, boolean atIndex) {
    switch (kind) {
      case REFERENCE -> {
        addPlace(column);
        callPlace(body, column);
      }
      case STRING -> {
        body.slot(column.slot(), StringSource.class);
        if (row) {
          body.slot(Shape.TEXTS, ByteSource.class);
        }
        body.call(StringSource.class, row ? "nextInRow" : "next");
      }
      case DOUBLE -> {
        if (row) {
          body.slot(Shape.NUMBERS, ByteSource.class).call(DoubleEncoding.class, "getSingle");
        } else {
          readNumber(body, column, DoubleSource.class, atIndex);
        }
      }
      default -> {
        if (row) {
          body.slot(Shape.NUMBERS, ByteSource.class).call(RowNumber.class, "get");
        } else {
          readNumber(body, column, LongSource.class, atIndex);
        }
        narrow(body, kind);
      }
    }
  }

  private static void readNumber(Body body, Shape.Column column, Class<?> source, boolean atIndex) {
    body.slot(column.slot(), source);
    if (atIndex) {
      body.local(ILOAD, GROUP_INDEX);
    }
    body.call(source, atIndex ? "get" : "next");
  }

  private static void narrow(Body body, Kind kind) {
    switch (kind) {
      case FLOAT -> body.call(FieldColumns.class, "toFloat");
      case BOOLEAN -> body.call(FieldColumns.class, "toBoolean");
      case BYTE -> body.op(L2I).op(I2B);
      case CHAR -> body.op(L2I).op(I2C);
      case SHORT -> body.op(L2I).op(I2S);
      case INT -> body.op(L2I);
      default -> {}
    }
  }

  private void readParts(Body body, Shape.Node node, ContainerLayout layout) {
    Class<?> reader = ContainerLayout.Reader.class;
    int own = node.columns.size() - layout.width;
    Label general = new Label();
    Label entries = new Label();
    Label assembled = new Label();
    node.columns.forEach(this::addPlace);
    body.slot(node.slot, reader).call(reader, "begin").local(LSTORE, SIZE);
    body.slot(node.slot, reader).local(LLOAD, SIZE).call(reader, "count").local(ISTORE, COUNT);
    body.slot(node.slot, reader).local(LLOAD, SIZE).call(reader, "leading").local(ISTORE, INDEX);
    body.local(ILOAD, COUNT).number(Lengths.UNPROVEN).jump(IF_ICMPGT, general);
    body.local(ILOAD, INDEX).number(own).jump(IF_ICMPGT, general);
    body.local(ILOAD, COUNT).typed(ANEWARRAY, Object.class).local(ASTORE, PARTS);
    body.local(ILOAD, INDEX).jump(IFEQ, entries);
    readLeading(body, node.columns.subList(layout.width, node.columns.size()));
    body.at(entries);
    if (layout.width > 0) {
      readEntries(body, node.columns.subList(0, layout.width));
    }
    body.slot(node.slot, reader).call(reader, "site").call(BuildSite.class, "needsAssembling");
    body.jump(IFNE, assembled).constant(layout.assembly, Assembly.class).local(ALOAD, PARTS);
    body.call(Assembly.class, "build").op(ARETURN).at(assembled);
    body.slot(node.slot, reader).call(reader, "site").constant(layout.assembly, Assembly.class);
    body.local(ALOAD, PARTS).call(BuildSite.class, "assemble").op(ARETURN).at(general);
    body.slot(node.slot, reader).local(ILOAD, COUNT).local(ILOAD, INDEX).call(reader, "readParts");
  }

  /** An array may have fewer cells than others before it. */
  private void readLeading(Body body, List<Shape.Column> places) {
    for (int first = 0; first < places.size(); first += FIELDS_PER_METHOD) {
      Body group = body;
      if (places.size() > FIELDS_PER_METHOD) {
        String name = nextName();
        body.local(ALOAD, 0).local(ALOAD, PARTS).callOwn(name, CELLS);
        group = new Body(name, CELLS);
      }
      Label done = new Label();
      for (int i = first; i < Math.min(first + FIELDS_PER_METHOD, places.size()); i++) {
        group.local(ALOAD, PARTS).op(ARRAYLENGTH).number(i).jump(IF_ICMPLE, done);
        callPlace(group.local(ALOAD, PARTS).number(i), places.get(i)).op(AASTORE);
      }
      group.at(done);
      if (group != body) {
        group.end(RETURN);
      }
    }
  }

  private static void readEntries(Body body, List<Shape.Column> entry) {
    Label next = new Label();
    Label done = new Label();
    body.at(next).local(ILOAD, INDEX).local(ILOAD, COUNT).jump(IF_ICMPGE, done);
    for (Shape.Column place : entry) {
      callPlace(body.local(ALOAD, PARTS).local(ILOAD, INDEX), place).op(AASTORE);
      body.increment(INDEX, 1);
    }
    body.jump(GOTO, next).at(done);
  }

  private static Body callPlace(Body body, Shape.Column place) {
    return body.local(ALOAD, 0).callOwn(nameOf(place), PLACE);
  }

  private void addPlace(Shape.Column place) {
    Body body = new Body(nameOf(place), PLACE);
    if (row) {
      Label present = new Label();
      takeToken(body, WritePlace.NULL_TOKEN).jump(IFEQ, present);
      body.op(ACONST_NULL).op(ARETURN).at(present);
    } else {
      body.slot(place.slot(), ReadPlace.class).call(ReadPlace.class, "select").local(ASTORE, VALUE);
    }
    for (Shape.Choice choice : place.choices()) {
      Label other = new Label();
      if (!row) {
        body.local(ALOAD, VALUE).slot(choice.slot(), ValueReader.class).jump(IF_ACMPNE, other);
      } else if (choice.token() >= 0) {
        takeToken(body, choice.token()).jump(IFEQ, other);
      } else {
        body.slot(choice.slot(), ReadPlace.Branch.class);
        body.call(ReadPlace.Branch.class, "takeDescribed").jump(IFEQ, other);
      }
      Shape.Node node = choice.node();
      if (node.interpreter == null) {
        body.slot(node.slot, ValueReader.class).call(ValueReader.class, "read");
      } else {
        body.local(ALOAD, 0).op(ACONST_NULL).callOwn(nameOf(node), NODE);
      }
      body.op(ARETURN).at(other);
    }
    if (row) {
      body.slot(place.slot(), ReadPlace.class).call(ReadPlace.class, "select");
    } else {
      body.local(ALOAD, VALUE);
    }
    body.call(ValueReader.class, "read").end(ARETURN);
  }

  private static Body takeToken(Body body, int token) {
    body.slot(Shape.STRUCTURE, ByteSource.class).number(token);
    return body.call(ByteSource.class, "takeIfUnsigned");
  }
}
