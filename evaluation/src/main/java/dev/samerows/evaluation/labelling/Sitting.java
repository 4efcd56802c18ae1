package dev.samerows.evaluation.labelling;

import dev.samerows.evaluation.input.Label;
import dev.samerows.evaluation.labelling.ChatClient.Reply;
import dev.samerows.evaluation.labelling.ChatClient.Status;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** One run of a panel: its retries, its cap, and the models that it gives up on. Thread-safe. */
final class Sitting {
  private static final int RETRIES = 2;

  /** So many questions in a row without a reply mean that the rest would fail too. */
  private static final int MOST_FAILURES = 5;

  private final ChatClient client;
  private final Votes votes;
  private final int maxRequests;
  private final Duration firstPause;
  private final Map<String, Integer> failuresInARow = new HashMap<>();
  private final Map<String, String> problems = new TreeMap<>();
  private final Set<String> abandoned = new HashSet<>();
  private int requests;
  private int withoutLabel;
  private boolean capped;

  Sitting(ChatClient client, Votes votes, int maxRequests, Duration firstPause) {
    this.client = client;
    this.votes = votes;
    this.maxRequests = maxRequests;
    this.firstPause = firstPause;
  }

  /** Asks one question, and returns whether an answer was recorded. */
  boolean ask(String model, Packet packet) throws InterruptedException {
    for (int attempt = 0; mayRequest(model); attempt++) {
      Reply reply = client.ask(model, packet);
      boolean last = attempt == RETRIES;
      if (reply.status() == Status.ANSWERED) {
        Optional<Label> vote = reply.vote();
        if (vote.isPresent() || last) {
          votes.record(packet, model, vote, reply.text());
          answered(model, vote.isPresent());
          return true;
        }
      } else if (reply.status() != Status.TRY_AGAIN || last) {
        failed(model, reply);
        return false;
      } else {
        Thread.sleep(Math.max(reply.pause().toMillis(), firstPause.toMillis() << attempt));
      }
    }
    return false;
  }

  synchronized PanelReport report(int unanswered) {
    return new PanelReport(requests, withoutLabel, unanswered, capped, problems);
  }

  private synchronized boolean mayRequest(String model) {
    if (abandoned.contains(model)) {
      return false;
    }
    capped |= requests == maxRequests;
    requests += capped ? 0 : 1;
    return !capped;
  }

  private synchronized void answered(String model, boolean withLabel) {
    failuresInARow.remove(model);
    withoutLabel += withLabel ? 0 : 1;
  }

  /** Bad requests end nothing: a few long packets would else bar the way on every later run. */
  private synchronized void failed(String model, Reply reply) {
    problems.put(model, reply.text());
    if (reply.status() == Status.DENIED
        || (reply.status() == Status.TRY_AGAIN
            && failuresInARow.merge(model, 1, Integer::sum) >= MOST_FAILURES)) {
      abandoned.add(model);
    }
  }
}
