"""Queries the folder that Orders.java saved. It needs none of that job's classes."""

import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("query").getOrCreate()
orders = spark.read.format("sheaf").load(sys.argv[1])
orders.where("price > 980 AND customer = 'customer-7'").show()
orders.groupBy("customer").sum("price").sort("customer").show(3)
spark.stop()
