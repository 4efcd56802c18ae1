package dev.samerows.evaluation.internal.benchmark;

import dev.samerows.comparators.internal.python.PrintedForm;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Mean scores by class, laid out as BIRD and Spider print them. Not thread-safe. */
public final class OfficialTable {
  private static final int FIELD_WIDTH = 20;

  private static final class Tally {
    int count;
    double sum;
  }

  private final Map<String, Tally> columns = new LinkedHashMap<>();
  private final double scale;

  /** Starts a table whose means are multiplied by {@code scale}. */
  public OfficialTable(List<String> names, double scale) {
    for (String name : names) {
      columns.put(name, new Tally());
    }
    this.scale = scale;
  }

  /** Counts a score in a column, if there is such a column. */
  public void add(String column, double score) {
    Tally tally = columns.get(column);
    if (tally != null) {
      tally.count++;
      tally.sum += score;
    }
  }

  /** Returns each column's mean, which is 0 for an empty column. */
  public Map<String, Double> means() {
    Map<String, Double> means = new LinkedHashMap<>();
    for (Map.Entry<String, Tally> column : columns.entrySet()) {
      Tally tally = column.getValue();
      means.put(column.getKey(), tally.count == 0 ? 0 : tally.sum / tally.count * scale);
    }
    return means;
  }

  /** Returns the four lines: names, counts, the banner, and the means under a label. */
  public String print(String banner, String label, int decimals) {
    List<String> counts = new ArrayList<>();
    for (Tally tally : columns.values()) {
      counts.add(Integer.toString(tally.count));
    }
    List<String> means = new ArrayList<>();
    for (double mean : means().values()) {
      means.add(PrintedForm.fixed(mean, decimals));
    }
    return row("", columns.keySet()) + row("count", counts) + banner + "\n" + row(label, means);
  }

  private static String row(String label, Iterable<String> fields) {
    StringBuilder row = new StringBuilder(padded(label));
    for (String field : fields) {
      row.append(' ').append(padded(field));
    }
    return row.append('\n').toString();
  }

  private static String padded(String field) {
    return field + " ".repeat(Math.max(0, FIELD_WIDTH - field.length()));
  }
}
