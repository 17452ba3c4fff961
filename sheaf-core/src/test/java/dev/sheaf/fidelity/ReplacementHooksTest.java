package dev.sheaf.fidelity;

import static dev.sheaf.testing.RoundTrip.assertCopies;
import static dev.sheaf.testing.RoundTrip.assertSurvives;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.testing.Box;
import java.io.InvalidObjectException;
import java.io.ObjectInputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** {@code writeReplace} and {@code readResolve}. */
class ReplacementHooksTest {
  static final class Interval implements Serializable {
    final int start;
    final Object label;

    Interval(int start, Object label) {
      this.start = start;
      this.label = label;
    }

    private Object writeReplace() {
      return new StandIn(Integer.toString(start), label);
    }

    @SuppressWarnings("UnusedVariable")
    private void readObject(ObjectInputStream in) throws InvalidObjectException {
      throw new InvalidObjectException("only the stand-in is written");
    }
  }

  record StandIn(String start, Object label) implements Serializable {
    private Object readResolve() {
      return new Interval(Integer.parseInt(start), label);
    }
  }

  record Intervals(Interval first, Interval second, List<Interval> more) {}

  @Test
  void aStandInResolvesBackAndSharingIsKept() {
    Interval shared = new Interval(1, new Box("a"));
    assertSurvives(shared);
    assertSurvives(new Intervals(shared, shared, List.of(new Interval(1, shared), shared)));
    assertSurvives(new Interval[] {shared, null, shared});
  }

  @Test
  void aCycleMayPassThroughAReplacedObject() {
    Box root = new Box(null);
    root.value = new Interval(1, root);
    assertSurvives(root);
  }

  @Test
  void aCycleMayStartAtAReplacedObject() {
    Box box = new Box(null);
    box.value = new Interval(1, box);
    assertSurvives(box.value);
  }

  static final class Colour implements Serializable {
    static final List<Colour> ALL = List.of(new Colour(0), new Colour(1), new Colour(2));

    final int index;

    private Colour(int index) {
      this.index = index;
    }

    private Object readResolve() {
      return ALL.get(index);
    }
  }

  record Palette(Colour main, Colour again, Set<Colour> all) {}

  @Test
  void canonicalInstancesComeBackAsThemselves() {
    Colour colour = Colour.ALL.get(2);
    assertCopies(colour, copy -> assertThat(copy).isSameAs(colour));
    Palette palette = new Palette(colour, colour, new HashSet<>(Colour.ALL));
    assertCopies(palette, copy -> assertThat(copy).isEqualTo(palette));
  }

  static class Replaced implements Serializable {
    final transient Object replacement;

    Replaced(Object replacement) {
      this.replacement = replacement;
    }

    protected Object writeReplace() {
      return replacement;
    }
  }

  static class InheritsReplacement extends Replaced {
    InheritsReplacement(Object replacement) {
      super(replacement);
    }
  }

  @Test
  void aReplacementMayBeNullOrALeafOrReplacedInTurn() {
    assertCopies((Object) new Replaced(null), copy -> assertThat(copy).isNull());
    assertCopies(
        (Object) new InheritsReplacement(new Replaced("text")),
        copy -> assertThat(copy).isEqualTo("text"));
    Replaced twice = new Replaced(5);
    assertCopies(new Object[] {twice, twice}, copy -> assertThat(copy).containsExactly(5, 5));
  }

  @Test
  void aReplacementThatTheRecordAlsoHoldsStaysOneObject() {
    Box box = new Box(1);
    assertCopies(
        new Object[] {new Replaced(box), box, new Replaced(box)},
        copy -> assertThat(copy[0]).isSameAs(copy[1]).isSameAs(copy[2]));
  }

  static class Generation implements Serializable {
    int number;

    private Object writeReplace() {
      Generation next = new Generation();
      next.number = number + 1;
      return next;
    }
  }

  @Test
  void aReplacementOfTheSameClassIsNotReplacedAgain() {
    assertCopies(new Generation(), copy -> assertThat(copy.number).isEqualTo(1));
  }

  static class Unchanged implements Serializable {
    final List<Object> links = new ArrayList<>();
    transient int resolved;

    private Object writeReplace() {
      return this;
    }

    private Object readResolve() {
      resolved += links.size();
      return this;
    }
  }

  @Test
  void hooksThatReturnThisRunOnceInACycle() {
    Unchanged value = new Unchanged();
    value.links.add(value);
    value.links.add(new Box(value));
    assertSurvives(value, copy -> assertThat(copy.resolved).isEqualTo(2));
  }

  static class ExtendsUnchanged extends Unchanged {}

  @Test
  void aPrivateHookIsNotInherited() {
    ExtendsUnchanged value = new ExtendsUnchanged();
    value.links.add("a");
    assertSurvives(value, copy -> assertThat(copy.resolved).isZero());
  }
}
