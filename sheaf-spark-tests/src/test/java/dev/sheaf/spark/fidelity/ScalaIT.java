package dev.sheaf.spark.fidelity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sheaf.spark.fixtures.DeepValues;
import dev.sheaf.spark.fixtures.ScalaCollections;
import dev.sheaf.spark.fixtures.ScalaValues;
import dev.sheaf.spark.fixtures.SerializableObject$;
import dev.sheaf.spark.fixtures.WithScratch;
import dev.sheaf.spark.support.Wire;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Scala's types, as this module's Scala compiler and library lay them out. */
class ScalaIT {
  @TestFactory
  Stream<DynamicTest> immutableSequences() {
    return Routes.testAll(ScalaCollections.immutableSequences());
  }

  @TestFactory
  Stream<DynamicTest> ranges() {
    return Routes.testAll(ScalaCollections.ranges());
  }

  @TestFactory
  Stream<DynamicTest> immutableSetsAndMaps() {
    return Routes.testAll(ScalaCollections.immutableSetsAndMaps());
  }

  @TestFactory
  Stream<DynamicTest> mutableCollections() {
    return Routes.testAll(ScalaCollections.mutableCollections());
  }

  @TestFactory
  Stream<DynamicTest> sortedCollections() {
    return Routes.testAll(ScalaCollections.sortedCollections());
  }

  @TestFactory
  Stream<DynamicTest> mapsWithDefaults() {
    return Routes.testAll(ScalaCollections.mapsWithDefaults());
  }

  @TestFactory
  Stream<DynamicTest> optionsTuplesAndEithers() {
    return Routes.testAll(ScalaValues.optionsTuplesAndEithers());
  }

  @TestFactory
  Stream<DynamicTest> singletons() {
    return Routes.testAll(ScalaValues.singletons());
  }

  @TestFactory
  Stream<DynamicTest> enumerations() {
    return Routes.testAll(ScalaValues.enumerations());
  }

  @TestFactory
  Stream<DynamicTest> classTags() {
    return Routes.testAll(ScalaValues.classTags());
  }

  @TestFactory
  Stream<DynamicTest> caseClasses() {
    return Routes.testAll(ScalaValues.caseClasses());
  }

  @TestFactory
  Stream<DynamicTest> lazyValues() {
    return Routes.testAll(ScalaValues.lazyValues());
  }

  @TestFactory
  Stream<DynamicTest> valueClasses() {
    return Routes.testAll(ScalaValues.valueClasses());
  }

  @TestFactory
  Stream<DynamicTest> libraryValues() {
    return Routes.testAll(ScalaValues.libraryValues());
  }

  @TestFactory
  Stream<DynamicTest> deepValues() {
    return Routes.testLarge(DeepValues.all());
  }

  @Test
  void aTransientParameterStartsEmpty() {
    assertThat(Wire.roundTrip(new WithScratch(1, "scratch"))).isEqualTo(new WithScratch(1, null));
  }

  @Test
  void readingASingletonLeavesItsStateAlone() {
    SerializableObject$ singleton = SerializableObject$.MODULE$;
    singleton.state_$eq(1);
    byte[] bytes = Wire.serialize(singleton);
    singleton.state_$eq(2);

    assertThat(Wire.deserialize(bytes)).isSameAs(singleton).isSameAs(SerializableObject$.MODULE$);
    assertThat(singleton.state()).isEqualTo(2);
  }
}
