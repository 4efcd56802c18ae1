package dev.samerows.comparators.explain;

import dev.samerows.comparators.internal.matching.Rules;
import dev.samerows.rows.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A kind of difference to overlook. If the results then match, it is the likely cause. */
enum Allowance {
  DUPLICATES(Cause.DUPLICATES, "the same rows occur, but not equally often"),
  COLUMN_ORDER(Cause.COLUMN_ORDER, "the columns come in another order"),
  ROW_ORDER(Cause.ROW_ORDER, "the rows come in another order"),
  LAST_DIGITS(Cause.ROUNDING, "reals differ in their last digits"),
  TIE(Cause.TIE, "the gold's LIMIT cuts through a tie, and the candidate takes other tied rows"),
  TYPE(Cause.TYPE, "one side has as text what the other has as a number or a blob"),
  ROUNDED(Cause.ROUNDING, "one side has the other's numbers with fewer decimal places"),
  TRUNCATED(Cause.ROUNDING, "one side drops the fraction, as a division of integers does"),
  NULL_AS_ZERO(Cause.NULL, "one side has NULL where the other has zero or empty text"),
  NULL_ROWS(Cause.NULL, "only rows that hold a NULL differ");

  /** These leave the values alone, and often come together with another. */
  static final List<Allowance> OF_ARRANGEMENT = List.of(DUPLICATES, COLUMN_ORDER, ROW_ORDER);

  static final List<Allowance> OF_CONTENT =
      List.of(LAST_DIGITS, TIE, TYPE, ROUNDED, TRUNCATED, NULL_AS_ZERO, NULL_ROWS);

  private static final double SINGLE_PRECISION = 1e-6;
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d{1,40}(\\.\\d{0,40})?|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");
  private static final List<Value> BLANKS = List.of(Value.ofLong(0), Value.ofText(""));

  final Cause cause;
  final String summary;

  Allowance(Cause cause, String summary) {
    this.cause = cause;
    this.summary = summary;
  }

  Results apply(Results results) {
    Rules rules = results.rules();
    return switch (this) {
      case DUPLICATES -> results.under(rules.withDuplicates(false));
      case COLUMN_ORDER -> results.under(rules.withAnyColumnOrder(true));
      case ROW_ORDER -> results.under(rules.withRowOrder(Rules.RowOrder.NOWHERE));
      case LAST_DIGITS ->
          results.under(rules.withTolerance(Math.max(rules.tolerance(), SINGLE_PRECISION)));
      case TIE -> results.under(rules.withTiesAtLimit(true));
      case TYPE -> LAST_DIGITS.apply(results.withValues(Allowance::untyped));
      case ROUNDED -> coarsened(results, RoundingMode.HALF_UP);
      case TRUNCATED -> coarsened(results, RoundingMode.DOWN);
      case NULL_AS_ZERO -> results.withValues(value -> BLANKS.contains(value) ? Value.NULL : value);
      case NULL_ROWS -> results.without(row -> row.contains(Value.NULL));
    };
  }

  private static Value untyped(Value value) {
    if (value.kind() != Value.Kind.TEXT && value.kind() != Value.Kind.BLOB) {
      return value;
    }
    String text = value.asText().strip();
    if (!NUMBER.matcher(text).matches()) {
      return Value.ofText(value.asBytes());
    }
    BigDecimal number = new BigDecimal(text);
    return number.scale() == 0 ? Value.ofDecimal(number) : Value.ofDouble(number.doubleValue());
  }

  /** Gives each column the decimal places of the side that has fewer there. */
  private static Results coarsened(Results results, RoundingMode mode) {
    int[] places =
        IntStream.range(0, results.gold().get(0).size())
            .map(c -> Math.min(places(results.gold(), c), places(results.candidate(), c)))
            .toArray();
    return results.withRows(
        row ->
            IntStream.range(0, places.length)
                .mapToObj(c -> coarsened(row.get(c), places[c], mode))
                .toList());
  }

  private static Value coarsened(Value value, int places, RoundingMode mode) {
    if (!isFinite(value) || (mode == RoundingMode.DOWN && places > 0)) {
      return value;
    }
    return Value.ofDecimal(asWritten(value).setScale(places, mode));
  }

  private static int places(List<List<Value>> rows, int column) {
    return rows.stream()
        .map(row -> row.get(column))
        .filter(Allowance::isFinite)
        .mapToInt(value -> asWritten(value).stripTrailingZeros().scale())
        .reduce(0, Math::max);
  }

  private static BigDecimal asWritten(Value number) {
    return number.kind() == Value.Kind.REAL
        ? BigDecimal.valueOf(number.asDouble())
        : number.asDecimal();
  }

  private static boolean isFinite(Value value) {
    return value.isNumber() && Double.isFinite(value.asDouble());
  }
}
