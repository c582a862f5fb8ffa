package dev.tenon.spring.shop;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.ArrayList;
import java.util.List;

/** An entity whose items load only while a persistence context is open. */
@Entity
public class Purchase {
    @Id
    private long id;

    @ElementCollection
    private List<String> items = new ArrayList<>();

    protected Purchase() {}

    Purchase(long id, List<String> items) {
        this.id = id;
        this.items.addAll(items);
    }

    public List<String> getItems() {
        return items;
    }
}
