package dev.samerows.evaluation.benchmark;

import static dev.samerows.evaluation.internal.json.JsonOutput.writeIfPresent;
import static dev.samerows.evaluation.internal.json.JsonOutput.writeTexts;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.samerows.Outcome;
import dev.samerows.comparators.internal.python.PrintedForm;
import dev.samerows.evaluation.internal.digest.Digests;
import dev.samerows.evaluation.internal.json.JsonOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Writes a run as JSON. */
final class JsonReport {
  private static final String FORMAT = "samerows-report";

  /** Rises when a field goes or changes its meaning. New fields leave it as it is. */
  private static final int VERSION = 1;

  private JsonReport() {}

  static void write(BenchmarkResult result, OutputStream out) throws IOException {
    try (JsonGenerator json = JsonOutput.open(out).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeStringField("format", FORMAT);
      json.writeNumberField("version", VERSION);
      json.writeStringField("benchmark", result.benchmark());
      json.writeStringField("metric", result.metric());
      json.writeObjectFieldStart("settings");
      for (Map.Entry<String, String> setting : result.settings().entrySet()) {
        json.writeStringField(setting.getKey(), setting.getValue());
      }
      json.writeEndObject();
      writeTexts(json, "engines", result.engines());
      writeDatabases(json, result.databases());
      writeFigures(json, "scores", result.scores());
      writeOutcomes(json, result.items());
      writeTexts(json, "warnings", result.warnings());
      json.writeArrayFieldStart("items");
      for (ScoredItem item : result.items()) {
        writeItem(json, item);
      }
      json.writeEndArray();
      JsonOutput.endLine(json);
    }
  }

  private static void writeDatabases(JsonGenerator json, List<Path> files) throws IOException {
    json.writeArrayFieldStart("databases");
    for (Path file : files) {
      json.writeStartObject();
      json.writeStringField("file", String.valueOf(file.getFileName()));
      json.writeNumberField("bytes", Files.size(file));
      json.writeStringField("sha256", new Digests().ofFile(file));
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private static void writeOutcomes(JsonGenerator json, List<ScoredItem> items) throws IOException {
    Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
    for (ScoredItem item : items) {
      counts.merge(item.verdict().outcome(), 1, Integer::sum);
    }
    json.writeObjectFieldStart("outcomes");
    for (Map.Entry<Outcome, Integer> count : counts.entrySet()) {
      json.writeNumberField(count.getKey().label(), count.getValue());
    }
    json.writeEndObject();
  }

  private static void writeItem(JsonGenerator json, ScoredItem item) throws IOException {
    json.writeStartObject();
    json.writeStringField("id", item.id());
    writeIfPresent(json, "db", item.database());
    writeIfPresent(json, "difficulty", item.difficulty());
    writeIfPresent(json, "gold", item.gold());
    writeIfPresent(json, "candidate", item.candidate());
    writeFigure(json, "score", item.score());
    json.writeStringField("outcome", item.verdict().outcome().label());
    writeIfPresent(json, "member", item.verdict().member());
    writeIfPresent(json, "message", item.verdict().message());
    if (!item.measurements().isEmpty()) {
      writeFigures(json, "measurements", item.measurements());
    }
    json.writeEndObject();
  }

  private static void writeFigures(JsonGenerator json, String name, Map<String, Double> figures)
      throws IOException {
    json.writeObjectFieldStart(name);
    for (Map.Entry<String, Double> figure : figures.entrySet()) {
      writeFigure(json, figure.getKey(), figure.getValue());
    }
    json.writeEndObject();
  }

  /** Java's own digits for a double differ between JDKs. */
  private static void writeFigure(JsonGenerator json, String name, double value)
      throws IOException {
    json.writeFieldName(name);
    json.writeRawValue(Double.isFinite(value) ? PrintedForm.of(value) : "null");
  }
}
