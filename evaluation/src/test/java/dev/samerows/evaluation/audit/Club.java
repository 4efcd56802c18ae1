package dev.samerows.evaluation.audit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A small database that has a tie, a NULL and numbers stored as text. */
final class Club {
  static final String SCRIPT =
      """
      CREATE TABLE player(id INTEGER PRIMARY KEY, name TEXT, team TEXT, goals INT, age INT,
                          shirt TEXT, pay TEXT, joined TEXT, film TEXT, note TEXT);
      INSERT INTO player VALUES
        (1, 'Ann', 'red',  9, 30,   '9',   '$900.00',   '2001-05-01', '300',   NULL),
        (2, 'Bob', 'red',  9, NULL, '10',  '$1,000.00', '2003-01-09', '42',    'now'),
        (3, 'Cat', 'blue', 4, 22,   '7',   '$80.00',    '1999-12-31', 'Alien', NULL),
        (4, 'Dan', 'blue', 2, 25,   '11',  '$70.00',    '2010-10-10', 'Brazil', NULL),
        (5, 'Eve', NULL,   1, 41,   'n/a', '$60.00',    '2011-11-11', 'Casino', NULL);
      CREATE VIEW lucky AS SELECT name FROM player WHERE random() IS NOT NULL;
      CREATE VIEW luckier AS SELECT * FROM lucky;
      """;

  private Club() {}

  static Path write(Path folder, String more) throws IOException {
    return Files.writeString(folder.resolve("club.sql"), SCRIPT + more);
  }
}
