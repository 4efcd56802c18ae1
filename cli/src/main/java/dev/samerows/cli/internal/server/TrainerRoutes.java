package dev.samerows.cli.internal.server;

import dev.samerows.Environment;
import dev.samerows.Verdict;
import dev.samerows.evaluation.input.InputRecord;
import dev.samerows.evaluation.input.JsonRecords;
import dev.samerows.evaluation.input.PairReader;
import dev.samerows.evaluation.pipeline.JudgePipeline;
import dev.samerows.evaluation.pipeline.VerdictWriter;
import dev.samerows.judge.Judge;
import dev.samerows.rewards.Mask;
import dev.samerows.rewards.Preview;
import dev.samerows.rewards.Previewer;
import dev.samerows.rewards.Reward;
import dev.samerows.rewards.RewardScheme;
import dev.samerows.rewards.Rewarder;
import dev.samerows.rewards.SqlExtractor;
import dev.samerows.rewards.Vote;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The routes under {@code /v1}, which all take and return JSON Lines. Thread-safe. */
final class TrainerRoutes {
  /** The answer to one line of a request, which may be several lines. */
  private record Answer(JsonLines out, InputRecord record, int place) {
    Map<String, @Nullable Object> newLine() {
      Map<String, @Nullable Object> line = new LinkedHashMap<>();
      line.put("id", record.fields().getOrDefault("id", place));
      return line;
    }
  }

  private final Judge judge;
  private final Databases databases;
  private final RewardScheme defaultScheme;

  TrainerRoutes(Judge judge, Databases databases, RewardScheme defaultScheme) {
    this.judge = judge;
    this.databases = databases;
    this.defaultScheme = defaultScheme;
  }

  Reply judge(Request request) throws IOException, InterruptedException {
    request.allowOnly();
    ReplyBody body = new ReplyBody();
    try (PairReader pairs = PairReader.of(request.body(), Request.SOURCE)) {
      JudgePipeline.of(judge, databases::find).run(pairs, new VerdictWriter(body));
    }
    return new Reply(200, Reply.JSON_LINES, body);
  }

  Reply rewards(Request request) throws InterruptedException {
    Rewarder rewarder = rewarder(request);
    return eachLine(
        request,
        (record, db) -> rewarder.scoreChatsAsync(db, record.text("gold"), Completions.of(record)),
        TrainerRoutes::writeRewards);
  }

  Reply warm(Request request) throws InterruptedException {
    request.allowOnly();
    Rewarder rewarder = Rewarder.of(judge, defaultScheme);
    return eachLine(
        request,
        (record, db) -> rewarder.warmAsync(db, record.text("gold")),
        (answer, reward) -> {
          Map<String, @Nullable Object> line = answer.newLine();
          line.put("masked", reward.mask().map(Mask::label));
          line.put("message", reward.verdict().message());
          answer.out().write(line);
        });
  }

  Reply vote(Request request) throws InterruptedException {
    request.allowOnly("preset");
    SqlExtractor extractor = scheme(request).extractor();
    return eachLine(
        request,
        (record, db) ->
            Vote.amongAsync(
                judge,
                db,
                Completions.of(record).stream()
                    .map(chat -> extractor.extract(chat).orElse(""))
                    .toList()),
        (answer, vote) -> writeVote(answer, vote, extractor));
  }

  Reply preview(Request request) throws InterruptedException {
    request.allowOnly("max_rows", "max_characters");
    Previewer previewer =
        checked(
            () -> {
              Previewer plain = Previewer.of(judge);
              Previewer rows = request.count("max_rows").map(plain::withMaxRows).orElse(plain);
              return request.count("max_characters").map(rows::withMaxCharacters).orElse(rows);
            });
    return eachLine(
        request,
        (record, db) -> previewer.previewAsync(db, record.text("sql")),
        TrainerRoutes::writePreview);
  }

  Rewarder rewarder(Request request) {
    request.allowOnly("preset", "partial_credit");
    return Rewarder.of(judge, scheme(request));
  }

  private RewardScheme scheme(Request request) {
    return checked(
        () ->
            request
                .text("preset")
                .map(RewardScheme::named)
                .orElse(defaultScheme)
                .withPartialCredit(
                    request.number("partial_credit").orElse(defaultScheme.partialCredit())));
  }

  private static <T> T checked(Supplier<T> settings) {
    try {
      return settings.get();
    } catch (IllegalArgumentException e) {
      throw new Refusal(400, String.valueOf(e.getMessage()));
    }
  }

  private <T> Reply eachLine(
      Request request,
      BiFunction<InputRecord, Environment, CompletableFuture<T>> call,
      BiConsumer<Answer, T> write)
      throws InterruptedException {
    ReplyBody body = new ReplyBody();
    JsonLines out = new JsonLines(body);
    List<Answer> answers = new ArrayList<>();
    Batch<T> batch = new Batch<>(databases);
    try (JsonRecords records = request.records()) {
      for (InputRecord next = records.next(); next != null; next = records.next()) {
        InputRecord record = next;
        batch.add(record, record.text("db"), db -> call.apply(record, db));
        answers.add(new Answer(out, record, answers.size()));
      }
    }
    List<T> results = batch.run();
    for (int i = 0; i < answers.size(); i++) {
      write.accept(answers.get(i), results.get(i));
    }
    out.flush();
    return new Reply(200, Reply.JSON_LINES, body);
  }

  private static void writeRewards(Answer answer, List<Reward> rewards) {
    for (int position = 0; position < rewards.size(); position++) {
      Reward reward = rewards.get(position);
      Map<String, @Nullable Object> line = answer.newLine();
      line.put("position", position);
      line.put("reward", reward.value().isPresent() ? reward.value().getAsDouble() : null);
      line.put("masked", reward.mask().map(Mask::label));
      line.put("outcome", reward.verdict().outcome().label());
      line.put("member", reward.verdict().member());
      line.put("message", reward.verdict().message());
      line.put("sql", reward.sql());
      answer.out().write(line);
    }
  }

  private static void writeVote(Answer answer, Vote vote, SqlExtractor extractor) {
    Integer winner = vote.winner().isPresent() ? vote.winner().getAsInt() : null;
    Map<String, @Nullable Object> line = answer.newLine();
    line.put("winner", winner);
    line.put(
        "sql",
        Optional.ofNullable(winner)
            .map(Completions.of(answer.record())::get)
            .flatMap(extractor::extract));
    line.put("clusters", vote.clusters());
    answer.out().write(line);
  }

  private static void writePreview(Answer answer, Preview preview) {
    Map<String, @Nullable Object> line = answer.newLine();
    line.put("text", preview.text());
    line.put("columns", preview.columnNames());
    line.put("rows", preview.rows());
    line.put("truncated", preview.isTruncated());
    line.put("outcome", preview.failure().map(failure -> failure.outcome().label()));
    line.put("message", preview.failure().flatMap(Verdict::message));
    answer.out().write(line);
  }
}
