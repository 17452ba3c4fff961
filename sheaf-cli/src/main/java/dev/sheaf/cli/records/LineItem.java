package dev.sheaf.cli.records;

import static dev.sheaf.cli.records.RecordSource.fresh;

import java.io.Serializable;

/** A row of TPC-H's {@code lineitem} as an ordinary class. Dates are days since 1970. */
public final class LineItem implements Serializable {
  public final long orderKey;
  public final long partKey;
  public final long supplierKey;
  public final int lineNumber;
  public final double quantity;
  public final double extendedPrice;
  public final double discount;
  public final double tax;
  public final String returnFlag;
  public final String lineStatus;
  public final int shipDate;
  public final int commitDate;
  public final int receiptDate;
  public final String shipInstructions;
  public final String shipMode;
  public final String comment;

  /** Copies a generated row. */
  public LineItem(io.trino.tpch.LineItem row) {
    orderKey = row.getOrderKey();
    partKey = row.getPartKey();
    supplierKey = row.getSupplierKey();
    lineNumber = row.getLineNumber();
    quantity = (double) row.getQuantity();
    extendedPrice = row.getExtendedPrice();
    discount = row.getDiscount();
    tax = row.getTax();
    returnFlag = fresh(row.getReturnFlag());
    lineStatus = fresh(row.getStatus());
    shipDate = row.getShipDate();
    commitDate = row.getCommitDate();
    receiptDate = row.getReceiptDate();
    shipInstructions = fresh(row.getShipInstructions());
    shipMode = fresh(row.getShipMode());
    comment = fresh(row.getComment());
  }
}
