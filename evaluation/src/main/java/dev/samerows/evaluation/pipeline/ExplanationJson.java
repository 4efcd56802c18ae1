package dev.samerows.evaluation.pipeline;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.samerows.comparators.explain.Explanation;
import dev.samerows.comparators.explain.Shape;
import dev.samerows.evaluation.internal.cells.Cells;
import dev.samerows.rows.Value;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;

/** Writes an explanation as the JSON object that docs/explanations.md describes. */
final class ExplanationJson {
  private static final int LONGEST_TEXT = 1000;

  private ExplanationJson() {}

  static void write(Explanation explanation, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("cause", explanation.cause().label());
    json.writeStringField("summary", explanation.summary());
    writeShape("gold", explanation.gold(), json);
    writeShape("candidate", explanation.candidate(), json);
    writeRows("missing", explanation.missingCount(), explanation.missingRows(), json);
    writeRows("extra", explanation.extraCount(), explanation.extraRows(), json);
    json.writeEndObject();
  }

  private static void writeShape(String name, Shape shape, JsonGenerator json) throws IOException {
    json.writeObjectFieldStart(name);
    json.writeArrayFieldStart("columns");
    for (String column : shape.columnNames()) {
      json.writeString(shortened(column));
    }
    json.writeEndArray();
    json.writeNumberField("row_count", shape.rowCount());
    json.writeBooleanField("complete", shape.isComplete());
    json.writeEndObject();
  }

  private static void writeRows(String name, long count, List<List<Value>> rows, JsonGenerator json)
      throws IOException {
    json.writeObjectFieldStart(name);
    json.writeNumberField("count", count);
    json.writeArrayFieldStart("rows");
    for (List<Value> row : rows) {
      writeValues(row, json);
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeValues(List<Value> values, JsonGenerator json) throws IOException {
    json.writeStartArray();
    for (Value value : values) {
      switch (value.kind()) {
        case NULL -> json.writeNull();
        case INTEGER, DECIMAL -> json.writeNumber(value.toString());
        case REAL -> {
          if (Double.isFinite(value.asDouble())) {
            json.writeNumber(value.asDouble());
          } else {
            writeTagged("real", value.toString(), json);
          }
        }
        case TEXT -> json.writeString(shortened(value.asText()));
        case BLOB -> writeTagged("blob", HexFormat.of().formatHex(value.asBytes()), json);
        case LIST -> writeValues(value.asList(), json);
      }
    }
    json.writeEndArray();
  }

  private static void writeTagged(String tag, String text, JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField(tag, shortened(text));
    json.writeEndObject();
  }

  private static String shortened(String text) {
    return Cells.clip(text, LONGEST_TEXT);
  }
}
