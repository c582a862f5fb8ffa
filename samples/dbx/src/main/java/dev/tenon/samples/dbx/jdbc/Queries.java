package dev.tenon.samples.dbx.jdbc;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Runs this server's own queries, whose results are small. */
public final class Queries {
    private Queries() {}

    /** Returns every row as text, in which NULL is empty. */
    public static List<List<String>> rows(Connection connection, String query, String... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            for (int i = 0; i < values.length; i++) {
                statement.setString(i + 1, values[i]);
            }
            ResultSet rows = statement.executeQuery();
            List<List<String>> all = new ArrayList<>();
            while (rows.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                    row.add(Objects.toString(rows.getString(column), ""));
                }
                all.add(row);
            }
            return all;
        }
    }
}
