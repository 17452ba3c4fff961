package org.apache.spark.sheaf

import java.nio.charset.StandardCharsets.UTF_8

import dev.sheaf.spark.fixtures.Sample
import dev.sheaf.spark.fixtures.Sample.{equal, same}
import org.apache.spark.{HashPartitioner, TaskState}
import org.apache.spark.ml.linalg.{Matrices, Vectors}
import org.apache.spark.scheduler.{HighlyCompressedMapStatus, MapStatus}
import org.apache.spark.sql.Row
import org.apache.spark.sql.catalyst.InternalRow
import org.apache.spark.sql.catalyst.expressions.{GenericRowWithSchema, UnsafeArrayData, UnsafeRow}
import org.apache.spark.sql.types._
import org.apache.spark.storage.{BlockManagerId, RDDBlockId, StorageLevel}
import org.apache.spark.unsafe.Platform
import org.apache.spark.unsafe.types.{CalendarInterval, UTF8String}
import org.apache.spark.util.StatCounter
import org.apache.spark.util.collection.{BitSet, CompactBuffer, OpenHashMap}
import org.roaringbitmap.RoaringBitmap

/** Spark's own values. Several are visible only from inside Spark's package. */
object SparkValues {
  def utf8Strings: java.util.List[Sample] = Sample.list(
    Seq[(String, () => UTF8String)](
      "empty" -> (() => UTF8String.fromString("")),
      "several scripts" -> (() => UTF8String.fromString("näme 名前 😀")),
      "slice" -> (() => UTF8String.fromBytes("before|slice|after".getBytes(UTF_8), 7, 5)),
      "invalid UTF-8" -> (() => UTF8String.fromBytes(Array[Byte](-1, 0, -61))),
      "off the heap" -> (() => UTF8String.fromAddress(null, offHeap, 8))
    ).map { case (name, make) => Sample(name, make())(s => (s.getBytes.toList, s.hashCode)) }
  )

  /** Sixteen zero bytes that are never freed. */
  private lazy val offHeap: Long = {
    val address = Platform.allocateMemory(16)
    Platform.setMemory(address, 0, 16)
    address
  }

  private def unsafeRow(padding: Int): UnsafeRow = {
    val row = new UnsafeRow(3)
    row.pointTo(new Array[Byte](32 + 2 * padding), Platform.BYTE_ARRAY_OFFSET + padding, 32)
    row.setLong(0, Long.MinValue)
    row.setNullAt(1)
    row.setDouble(2, 2.5)
    row
  }

  def internalRows: java.util.List[Sample] = Sample.list(
    Seq(0, 64).map { padding =>
      Sample(s"UnsafeRow with $padding bytes around it", unsafeRow(padding)) { row =>
        (row, row.numFields, row.getLong(0), row.isNullAt(1), row.getDouble(2))
      }
    } ++ Seq(
      Sample(
        "UnsafeRow off the heap",
        { val r = new UnsafeRow(1); r.pointTo(null, offHeap, 16); r }
      ) { row =>
        (row.getLong(0), row.getSizeInBytes)
      },
      Sample("UnsafeArrayData", UnsafeArrayData.fromPrimitiveArray(Array(1, 2)))(
        _.toIntArray.toList
      ),
      equal("GenericInternalRow", InternalRow(1, null, UTF8String.fromString("a"), Decimal(5))),
      equal("CalendarInterval", new CalendarInterval(1, -2, 3L))
    )
  )

  private def schema: StructType = new StructType()
    .add("id", LongType, nullable = false)
    .add("name", StringType, nullable = true, comment = "who")
    .add("scores", MapType(StringType, ArrayType(DecimalType(20, 3))))

  def rows: java.util.List[Sample] = Sample.list(
    Seq(
      equal("no cells", Row()),
      Sample("mixed cells", Row(1, 1L, null, "a", Row(2.5f, null), List(1), Map("k" -> 1))) { row =>
        (row, row.schema, row.toSeq.map(cell => Option(cell).map(_.getClass)).toList)
      },
      Sample("binary cell", Row(Array[Byte](1, 2)))(_.getAs[Array[Byte]](0).toList),
      Sample("with a schema", new GenericRowWithSchema(Array[Any](1L, "ann", null), schema)) {
        row =>
          (row, row.schema, row.getAs[String]("name"), row.schema("name").getComment())
      },
      Sample("StructType", schema)(s => (s, s.fieldIndex("scores"), s("id").dataType eq LongType)),
      same("StringType", StringType)
    )
  )

  def decimals: java.util.List[Sample] = Sample.list(
    Seq[() => Decimal](
      () => Decimal(0),
      () => Decimal(12345L, 10, 2),
      () => Decimal(-999999999999999999L, 18, 18),
      () => Decimal(BigDecimal("1.500"), 20, 3),
      () => Decimal(new java.math.BigDecimal("9" * 28 + "." + "9" * 10), 38, 10)
    ).map(make => Sample(make().toString, make())(d => (d.toJavaBigDecimal, d.precision, d.scale)))
  )

  def storageLevels: java.util.List[Sample] = Sample.list(
    Seq(
      StorageLevel.NONE,
      StorageLevel.MEMORY_ONLY,
      StorageLevel.MEMORY_AND_DISK_SER_2,
      StorageLevel.DISK_ONLY_3,
      StorageLevel.OFF_HEAP
    ).map(level => equal(level.toString, level))
  )

  def compactBuffers: java.util.List[Sample] = Sample.list(
    (0 to 5).flatMap { size =>
      Seq(
        Sample(s"$size strings", new CompactBuffer[String] ++= List.tabulate(size)("s" + _)) { b =>
          (b ++= List.fill(9)("more")).toList
        },
        Sample(s"$size ints", new CompactBuffer[Int] ++= List.range(0, size)) { b =>
          (b ++= List.fill(9)(-1)).toList
        }
      )
    }
  )

  private def executor = BlockManagerId("1", "127.0.0.1", 7077, Some("rack"))

  private def blockSizes(count: Int) =
    Array.tabulate(count)(i => if (i == 5) 1L << 30 else i % 3 * 1000L)

  private def status(name: String, blocks: Int, make: => MapStatus) =
    Sample(name, make)(s => (s.location, s.mapId, List.tabulate(blocks)(s.getSizeForBlock)))

  def schedulerValues: java.util.List[Sample] = Sample.list(
    Seq(
      same("task state", TaskState.FINISHED),
      equal("BlockManagerId", executor),
      equal("block id", RDDBlockId(1, 2)),
      Sample("HashPartitioner", new HashPartitioner(7))(_.numPartitions),
      status("CompressedMapStatus", 10, MapStatus(executor, blockSizes(10), 3L)),
      status(
        "HighlyCompressedMapStatus",
        2500,
        HighlyCompressedMapStatus(executor, blockSizes(2500), 3L)
      ),
      equal("RoaringBitmap", { val b = RoaringBitmap.bitmapOf(1, 1 << 20); b.add(9L, 90L); b }),
      Sample("BitSet", { val b = new BitSet(200); b.set(130); b })(_.iterator.toList),
      Sample("OpenHashMap", { val m = new OpenHashMap[String, Long]; m("a") = 1; m }) { m =>
        m("b") = 2
        m.toList.sorted
      },
      Sample("StatCounter", StatCounter(1, 2, 6))(_.merge(3).toString)
    )
  )

  def linearAlgebra: java.util.List[Sample] = Sample.list(
    Seq(
      equal("dense vector", Vectors.dense(1.5, 0.0, -0.0, 1e300)),
      equal("empty vector", Vectors.zeros(0)),
      equal("sparse vector", Vectors.sparse(1000, Array(3, 900), Array(0.1, 0.0))),
      Sample("transposed matrix", Matrices.dense(2, 3, Array(1, 2, 3, 4, 5, 6)).transpose) { m =>
        (m.isTransposed, m.numRows, m.toArray.toList)
      },
      Sample("sparse matrix", Matrices.speye(3))(_.toArray.toList)
    )
  )
}
