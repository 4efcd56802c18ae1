package dev.samerows.evaluation.audit;

import static dev.samerows.evaluation.internal.json.JsonOutput.endLine;
import static dev.samerows.evaluation.internal.json.JsonOutput.writeTexts;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** The lines of JSON that an audit writes. */
final class AuditJson {
  private static final int FINDINGS_VERSION = 1;

  private AuditJson() {}

  static void startLine(JsonGenerator json, AuditedGold gold) throws IOException {
    json.writeStartObject();
    writePlace(json, gold);
  }

  private static void writePlace(JsonGenerator json, AuditedGold gold) throws IOException {
    json.writeFieldName("id");
    json.writeRawValue(gold.pair().idJson());
    json.writeNumberField("gold_position", gold.goldPosition());
    json.writeStringField("db", gold.pair().database());
  }

  static void writeFindings(JsonGenerator json, AuditedGold gold) throws IOException {
    json.writeStartObject();
    json.writeNumberField("version", FINDINGS_VERSION);
    writePlace(json, gold);
    json.writeBooleanField("trusted", gold.isTrusted());
    json.writeArrayFieldStart("findings");
    for (Finding finding : gold.findings()) {
      json.writeStartObject();
      json.writeStringField("kind", finding.kind().label());
      json.writeStringField("message", finding.message());
      json.writeArrayFieldStart("evidence");
      for (Evidence evidence : finding.evidence()) {
        writeEvidence(json, evidence);
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
    if (!gold.unchecked().isEmpty()) {
      json.writeObjectFieldStart("unchecked");
      for (Map.Entry<FindingKind, String> check : gold.unchecked().entrySet()) {
        json.writeStringField(check.getKey().label(), check.getValue());
      }
      json.writeEndObject();
    }
    endLine(json);
  }

  static void writeRows(
      JsonGenerator json, List<String> columnNames, long rowCount, List<List<String>> rows)
      throws IOException {
    writeTexts(json, "columns", columnNames);
    json.writeNumberField("row_count", rowCount);
    json.writeArrayFieldStart("rows");
    for (List<String> row : rows) {
      writeTexts(json, row);
    }
    json.writeEndArray();
  }

  private static void writeEvidence(JsonGenerator json, Evidence evidence) throws IOException {
    json.writeStartObject();
    json.writeStringField("description", evidence.description());
    json.writeStringField("sql", evidence.sql());
    if (evidence.failure().isPresent()) {
      json.writeStringField("failure", evidence.failure().get());
    } else {
      writeRows(json, evidence.columnNames(), evidence.rowCount(), evidence.rows());
    }
    json.writeEndObject();
  }
}
