package dev.samerows.evaluation.input;

import dev.samerows.evaluation.internal.text.TextInput;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Streams the records of an input whose content decides its format. */
final class RecordReader implements AutoCloseable {
  /**
   * What a reader asks of a table.
   *
   * @param known the names by which a header is found
   * @param kept the columns whose values are needed
   * @param expected what a header holds, for the message if there is none
   */
  record Columns(Predicate<String> known, Predicate<String> kept, String expected) {}

  private final String source;
  private final Columns columns;
  private final @Nullable TextInput text;
  private @Nullable Records records;
  private boolean cellsAreText;

  private RecordReader(
      String source, Columns columns, @Nullable TextInput text, @Nullable Records records) {
    this.source = source;
    this.columns = columns;
    this.text = text;
    this.records = records;
  }

  static RecordReader open(Path file, Columns columns) {
    String source = file.toString();
    return ParquetRecords.isParquet(file)
        ? new RecordReader(source, columns, null, new ParquetRecords(file, columns.kept()))
        : new RecordReader(source, columns, TextInput.open(file), null);
  }

  static RecordReader of(InputStream in, String source, Columns columns) {
    return new RecordReader(source, columns, TextInput.of(in, source), null);
  }

  static RecordReader of(
      Iterator<Map<String, @Nullable Object>> rows, String source, Columns columns) {
    Records records =
        new Records() {
          private long row;

          @Override
          public @Nullable InputRecord next() {
            return rows.hasNext() ? new InputRecord(source, ++row, rows.next()) : null;
          }
        };
    return new RecordReader(source, columns, null, records);
  }

  String source() {
    return source;
  }

  /** Returns the next record, or null at the end. */
  @Nullable PairParts next() {
    if (records == null && text != null) {
      records = recordsOf(text);
    }
    InputRecord record = records == null ? null : records.next();
    return record == null ? null : new PairParts(record, cellsAreText);
  }

  @Override
  public void close() {
    if (text != null) {
      text.close();
    } else if (records != null) {
      records.close();
    }
  }

  private Records recordsOf(TextInput input) {
    int first = input.peekPastSpace();
    String name = source.toLowerCase(Locale.ROOT);
    if (first < 0
        || first == '{'
        || first == '['
        || name.endsWith(".json")
        || name.endsWith(".jsonl")) {
      return new JsonRecords(input)::next;
    }
    cellsAreText = true;
    return new CsvRecords(input, columns.known(), columns.expected());
  }
}
