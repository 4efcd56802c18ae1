package dev.samerows.cli.internal.suite;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.samerows.evaluation.input.Pair;
import dev.samerows.rows.ResultTable;
import dev.samerows.rows.Value;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;

/** One line of JSON about a record of the input. */
final class JsonLine {
  private static final JsonFactory FACTORY = new JsonFactory();

  /** Writes the fields that follow the id. */
  interface Fields {
    void write(JsonGenerator json) throws IOException;
  }

  private JsonLine() {}

  static String of(Pair pair, Fields fields) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      json.writeStartObject();
      json.writeFieldName("id");
      json.writeRawValue(pair.idJson());
      fields.write(json);
      json.writeEndObject();
    }
    return text + "\n";
  }

  /** Says which gold a line is about, if its record has several. */
  static void goldPosition(JsonGenerator json, Pair pair, int position) throws IOException {
    if (pair.golds().size() > 1) {
      json.writeNumberField("gold_position", position);
    }
  }

  static void texts(JsonGenerator json, String name, List<String> texts) throws IOException {
    json.writeFieldName(name);
    json.writeArray(texts.toArray(String[]::new), 0, texts.size());
  }

  static void table(JsonGenerator json, String name, ResultTable table) throws IOException {
    json.writeObjectFieldStart(name);
    texts(json, "columns", table.columnNames());
    json.writeArrayFieldStart("rows");
    for (List<Value> row : table.rows()) {
      json.writeStartArray();
      for (Value value : row) {
        switch (value.kind()) {
          case NULL -> json.writeNull();
          case INTEGER -> json.writeNumber(value.asLong());
          case REAL -> json.writeNumber(value.asDouble());
          case TEXT -> json.writeString(value.asText());
          default -> json.writeString(value.toString());
        }
      }
      json.writeEndArray();
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
