package dev.tenon.samples.library;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import java.util.ArrayList;
import java.util.List;

/** One copy of a book. */
@Entity
public class Book {
    @Id
    @GeneratedValue
    private long id;

    private String title = "";
    private String author = "";
    private int firstPublished;
    private boolean onLoan;

    /** Loaded lazily, while the result is written. */
    @ElementCollection
    private List<String> subjects = new ArrayList<>();

    /** For JPA. */
    protected Book() {}

    Book(String title, String author, int firstPublished, List<String> subjects) {
        this.title = title;
        this.author = author;
        this.firstPublished = firstPublished;
        this.subjects.addAll(subjects);
    }

    public long getId() {
        return id;
    }

    public String getTitle() {
        return title;
    }

    public String getAuthor() {
        return author;
    }

    public int getFirstPublished() {
        return firstPublished;
    }

    public boolean isOnLoan() {
        return onLoan;
    }

    public List<String> getSubjects() {
        return subjects;
    }

    void lend() {
        onLoan = true;
    }
}
