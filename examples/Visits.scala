package example

import dev.sheaf.spark.SheafFiles
import org.apache.spark.sql.SparkSession

/** Shuffles case classes, saves them to a new folder, and queries that with Spark SQL. */
object Visits {
  case class Visit(page: String, seconds: Int, referrer: Option[String])

  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().appName("visits").getOrCreate()
    println(spark.conf.get("spark.sheaf.status", "The plug-in is off"))

    val visits = spark.sparkContext
      .parallelize(0 until 100000)
      .map(i => Visit("/page/" + i % 100, i % 601, Some("search").filter(_ => i % 4 == 0)))
    val longest = visits.keyBy(_.page).reduceByKey((a, b) => if (a.seconds >= b.seconds) a else b)
    SheafFiles.save(longest.values, args(0))

    spark.read.format("sheaf").load(args(0)).groupBy("referrer").count().sort("count").show()
    spark.stop()
  }
}
