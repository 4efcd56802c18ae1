package dev.samerows.spark.job;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.concat;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.regexp_extract;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.substr;
import static org.apache.spark.sql.functions.to_json;

import dev.samerows.spark.internal.input.Input;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Turns results into the lines that the {@code samerows} command prints. */
final class JsonLines {
  private JsonLines() {}

  /** Returns one line for each row, whose first column is the id. */
  static Dataset<Row> of(Dataset<Row> rows) {
    Column[] rest = Stream.of(rows.columns()).skip(1).map(name -> col(name)).toArray(Column[]::new);
    // The JSON of a list of one value is that of the value, in brackets.
    Column id =
        holdsJson(rows)
            ? col("id")
            : regexp_extract(to_json(array(col("id"))), "(?s)\\[(.*)\\]", 1);
    Column afterBrace = substr(to_json(struct(rest)), lit(2));
    return rows.select(concat(lit("{\"id\":"), id, lit(","), afterBrace));
  }

  /** Writes a folder of files. Spark's JSON writer would put quotes around ids that are JSON. */
  static void write(Dataset<Row> rows, String folder) {
    if (holdsJson(rows)) {
      of(rows).write().text(folder);
    } else {
      rows.write().option("ignoreNullFields", true).json(folder);
    }
  }

  private static boolean holdsJson(Dataset<Row> rows) {
    return rows.schema().apply("id").metadata().contains(Input.JSON_IDS);
  }
}
