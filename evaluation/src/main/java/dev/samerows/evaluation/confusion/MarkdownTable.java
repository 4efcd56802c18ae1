package dev.samerows.evaluation.confusion;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Lays out rows as a Markdown table whose columns also line up in a terminal. */
final class MarkdownTable {
  // An underscore inside a word is no markup, and names are full of them.
  private static final Pattern MARKUP =
      Pattern.compile("[\\\\|<>`*\\[\\]&~$]|(?<![\\p{L}\\p{N}])_|_(?![\\p{L}\\p{N}])");
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

  private record Column(boolean numeric, List<String> cells, int width) {
    String padded(int line) {
      String cell = cells.get(line);
      String padding = " ".repeat(width - cell.length());
      return numeric ? padding + cell : cell + padding;
    }

    String rule() {
      return "-".repeat(width - 1) + (numeric ? ":" : "-");
    }
  }

  private final List<ConfusionRow> rows;
  private final List<Column> columns = new ArrayList<>();

  MarkdownTable(List<ConfusionRow> rows) {
    this.rows = rows;
    long breakdowns = rows.stream().flatMap(row -> row.by().stream()).distinct().count();
    if (breakdowns > 1) {
      names("by", row -> row.by().orElse(""));
    }
    if (breakdowns > 0) {
      names("group", ConfusionRow::group);
    }
    names("environment", ConfusionRow::environment);
    if (rows.stream().anyMatch(row -> row.comparator().isPresent())) {
      names("comparator", row -> row.comparator().orElse(""));
    }
    counts("TP", ConfusionRow::tp);
    counts("FP", ConfusionRow::fp);
    counts("FN", ConfusionRow::fn);
    counts("TN", ConfusionRow::tn);
    counts("n/a", ConfusionRow::na);
    counts("undecided", ConfusionRow::undecided);
    rates("precision", ConfusionRow::precision);
    rates("false refusal", ConfusionRow::falseRefusal);
    rates("spurious acceptance", ConfusionRow::spuriousAcceptance);
  }

  String text() {
    StringBuilder text = new StringBuilder(line(column -> column.padded(0)));
    text.append(line(Column::rule));
    for (int i = 1; i <= rows.size(); i++) {
      int row = i;
      text.append(line(column -> column.padded(row)));
    }
    return text.toString();
  }

  private String line(Function<Column, String> cell) {
    return "| " + String.join(" | ", columns.stream().map(cell).toList()) + " |\n";
  }

  private void names(String heading, Function<ConfusionRow, String> name) {
    add(heading, false, name.andThen(MarkdownTable::escape));
  }

  private void counts(String heading, Function<ConfusionRow, Long> count) {
    add(heading, true, count.andThen(String::valueOf));
  }

  private void rates(String heading, Function<ConfusionRow, Optional<Rate>> rate) {
    add(heading, false, row -> rate.apply(row).map(MarkdownTable::format).orElse(""));
  }

  private void add(String heading, boolean numeric, Function<ConfusionRow, String> cell) {
    List<String> cells = new ArrayList<>(List.of(heading));
    rows.forEach(row -> cells.add(cell.apply(row)));
    int width = cells.stream().mapToInt(String::length).reduce(3, Math::max);
    columns.add(new Column(numeric, cells, width));
  }

  private static String format(Rate rate) {
    return String.format(Locale.ROOT, "%.3f (%.3f-%.3f)", rate.value(), rate.low(), rate.high());
  }

  private static String escape(String text) {
    return MARKUP.matcher(UNSEEN.matcher(text).replaceAll(" ")).replaceAll("\\\\$0");
  }
}
