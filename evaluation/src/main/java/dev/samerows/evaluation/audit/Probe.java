package dev.samerows.evaluation.audit;

import dev.samerows.Engine;
import dev.samerows.Instance;
import dev.samerows.Outcome;
import dev.samerows.QueryException;
import dev.samerows.evaluation.internal.cells.Cells;
import dev.samerows.evaluation.internal.outline.Block;
import dev.samerows.evaluation.internal.outline.Expressions;
import dev.samerows.evaluation.internal.outline.Outline;
import dev.samerows.evaluation.internal.outline.Rewrite;
import dev.samerows.evaluation.internal.outline.Span;
import dev.samerows.judge.Judge;
import dev.samerows.rows.QueryReader;
import dev.samerows.rows.RowCursor;
import java.util.List;
import java.util.StringJoiner;

/**
 * A gold that ran, and the means to run variants of it. Checks rest on effect: they change one
 * thing that ought not to matter, run the whole gold, and see whether its result moves.
 */
final class Probe {
  private static final int QUOTED_CHARACTERS = 80;

  final Outline outline;
  final Expressions expressions;
  final Sample gold;
  private final Judge judge;
  private final Instance database;

  Probe(Judge judge, Instance database, Sample gold) {
    this.judge = judge;
    this.database = database;
    this.gold = gold;
    this.outline = new Outline(gold.sql(), database.engine());
    this.expressions = new Expressions(outline);
  }

  Engine engine() {
    return database.engine();
  }

  <T> T read(String sql, QueryReader<T> reader) throws QueryException {
    return judge.read(database, sql, reader);
  }

  Sample run(Rewrite variant) throws QueryException {
    return read(variant.sql(), Sample::read);
  }

  Rewrite rewrite() {
    return new Rewrite(outline.tokens());
  }

  /** Returns a part of the gold, short enough for a message. */
  String quote(Span span) {
    return Cells.clip(outline.text(span).replaceAll("\\s+", " "), QUOTED_CHARACTERS);
  }

  List<String> columnNames(String select) throws QueryException {
    return read(
        select + " LIMIT 0",
        query -> {
          try (RowCursor cursor = query.open()) {
            return List.copyOf(cursor.columnNames());
          }
        });
  }

  /** Makes a block's order total, by sorting on its output after its own terms. */
  Rewrite breakTies(Rewrite rewrite, Block block, boolean descending) throws QueryException {
    StringJoiner terms = new StringJoiner(", ", block.order().isEmpty() ? " ORDER BY " : ", ", "");
    int width = width(block);
    for (int column = 1; column <= width; column++) {
      // DuckDB puts NULL last in both directions, so that one order would not mirror the other.
      String nulls = descending && engine() == Engine.DUCKDB ? " NULLS FIRST" : "";
      terms.add(column + (descending ? " DESC" : "") + nulls);
    }
    return rewrite.insert(block.limit().from(), terms.toString());
  }

  private int width(Block block) throws QueryException {
    if (block.outermost()) {
      return gold.columnNames().size();
    }
    if (block.selects().isEmpty() || block.selects().get(0).hasStar()) {
      try {
        return columnNames(block.with() + "SELECT * FROM (" + outline.text(block.body()) + ")")
            .size();
      } catch (QueryException e) {
        // A correlated subquery does not run alone. Its first column is still worth a try.
        if (e.outcome() == Outcome.ERROR) {
          return 1;
        }
        throw e;
      }
    }
    return block.selects().get(0).items().size();
  }
}
