package dev.samerows.evaluation.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.samerows.Outcome;
import dev.samerows.comparators.internal.python.PrintedForm;
import dev.samerows.evaluation.internal.files.FileDigests;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a run as JSON, with what it takes to repeat it: the settings, the engine's version and
 * each database's SHA-256. Thread-safe.
 */
public final class JsonReport {
  /** Rises when a field goes or changes its meaning. New fields leave it as it is. */
  private static final int FORMAT_VERSION = 1;

  private JsonReport() {}

  /** Reads every database to hash it, then writes the file, replacing any that is there. */
  public static void write(BenchmarkResult result, Path file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = new JsonFactory().createGenerator(bytes).useDefaultPrettyPrinter()) {
      json.writeStartObject();
      json.writeNumberField("format_version", FORMAT_VERSION);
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
      json.writeEndObject();
      json.writeRaw('\n');
    }
    Files.write(file, bytes.toByteArray());
  }

  private static void writeDatabases(JsonGenerator json, List<Path> files) throws IOException {
    json.writeArrayFieldStart("databases");
    for (Path file : files) {
      json.writeStartObject();
      json.writeStringField("file", String.valueOf(file.getFileName()));
      json.writeNumberField("bytes", Files.size(file));
      json.writeStringField("sha256", new FileDigests().sha256(file));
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
    writeIfPresent(json, "prediction", item.prediction());
    writeFigure(json, "score", item.score());
    json.writeStringField("outcome", item.verdict().outcome().label());
    writeIfPresent(json, "member", item.verdict().member());
    writeIfPresent(json, "message", item.verdict().message());
    if (!item.measurements().isEmpty()) {
      writeFigures(json, "measurements", item.measurements());
    }
    json.writeEndObject();
  }

  private static void writeIfPresent(JsonGenerator json, String name, Optional<String> text)
      throws IOException {
    if (text.isPresent()) {
      json.writeStringField(name, text.get());
    }
  }

  private static void writeTexts(JsonGenerator json, String name, List<String> texts)
      throws IOException {
    json.writeArrayFieldStart(name);
    for (String text : texts) {
      json.writeString(text);
    }
    json.writeEndArray();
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
