package dev.sheaf.spark.fidelity;

import java.util.stream.Stream;
import org.apache.spark.sheaf.SparkValues;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class SparkTypesIT {
  @TestFactory
  Stream<DynamicTest> utf8Strings() {
    return Routes.testAll(SparkValues.utf8Strings());
  }

  @TestFactory
  Stream<DynamicTest> internalRows() {
    return Routes.testAll(SparkValues.internalRows());
  }

  @TestFactory
  Stream<DynamicTest> rows() {
    return Routes.testAll(SparkValues.rows());
  }

  @TestFactory
  Stream<DynamicTest> decimals() {
    return Routes.testAll(SparkValues.decimals());
  }

  @TestFactory
  Stream<DynamicTest> storageLevels() {
    return Routes.testAll(SparkValues.storageLevels());
  }

  @TestFactory
  Stream<DynamicTest> compactBuffers() {
    return Routes.testAll(SparkValues.compactBuffers());
  }

  @TestFactory
  Stream<DynamicTest> schedulerValues() {
    return Routes.testAll(SparkValues.schedulerValues());
  }

  @TestFactory
  Stream<DynamicTest> linearAlgebra() {
    return Routes.testAll(SparkValues.linearAlgebra());
  }
}
