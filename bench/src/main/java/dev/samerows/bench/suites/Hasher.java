package dev.samerows.bench.suites;

import dev.samerows.bench.data.Sales;
import dev.samerows.rows.RowHasher;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The hasher alone, on rows of five columns that are already in memory. An operation is a row. */
@State(Scope.Benchmark)
@OperationsPerInvocation(Hasher.ROWS)
public class Hasher extends Suite {
  static final int ROWS = 100_000;

  @SuppressWarnings("ArrayRecordComponent") // Cells are never compared.
  private record Cells(
      long id, long quantity, double price, byte[] customer, byte @Nullable [] note) {}

  private final List<List<@Nullable Object>> objects = new ArrayList<>();
  private final List<Cells> cells = new ArrayList<>();
  private final RowHasher hasher = RowHasher.create(Checks.KEY);

  @Setup
  public void fill() {
    for (int id = 0; id < ROWS; id++) {
      List<@Nullable Object> row = Sales.row(id);
      objects.add(row);
      cells.add(
          new Cells(
              id,
              (Long) Objects.requireNonNull(row.get(1)),
              (Double) Objects.requireNonNull(row.get(2)),
              utf8(row.get(3)),
              row.get(4) == null ? null : utf8(row.get(4))));
    }
    Checks.require(boxed().size() == ROWS, "the rows differ");
    Checks.require(typedCells() == javaObjects(), "cells hash like their objects");
  }

  /** Does what a driver and a set do with the same cells: decodes, boxes and keeps them. */
  @Benchmark
  public Set<?> boxed() {
    Set<List<@Nullable Object>> rows = new HashSet<>();
    for (Cells row : cells) {
      byte[] note = row.note();
      rows.add(
          Arrays.asList(
              row.id(),
              row.quantity(),
              row.price(),
              new String(row.customer(), StandardCharsets.UTF_8),
              note == null ? null : new String(note, StandardCharsets.UTF_8)));
    }
    return rows;
  }

  @Benchmark
  public long typedCells() {
    long sum = 0;
    for (Cells row : cells) {
      hasher.putLong(row.id()).putLong(row.quantity()).putDouble(row.price());
      hasher.putText(row.customer(), 0, row.customer().length);
      byte[] note = row.note();
      if (note == null) {
        hasher.putNull();
      } else {
        hasher.putText(note, 0, note.length);
      }
      sum += hasher.endRow().hashLow();
    }
    return sum;
  }

  @Benchmark
  public long javaObjects() {
    long sum = 0;
    for (List<@Nullable Object> row : objects) {
      sum += hasher.hashRow(row).low();
    }
    return sum;
  }

  private static byte[] utf8(@Nullable Object text) {
    return String.valueOf(text).getBytes(StandardCharsets.UTF_8);
  }
}
