CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT NOT NULL, country TEXT);
CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT NOT NULL, price_cents INTEGER NOT NULL);
CREATE TABLE orders (
  id INTEGER PRIMARY KEY,
  customer_id INTEGER NOT NULL REFERENCES customers,
  product_id INTEGER NOT NULL REFERENCES products,
  quantity INTEGER NOT NULL DEFAULT 1,
  ordered_on TEXT NOT NULL
);
CREATE VIEW revenue AS
  SELECT p.name AS product, sum(o.quantity * p.price_cents) AS cents
  FROM orders o JOIN products p ON p.id = o.product_id GROUP BY p.id;

INSERT INTO customers (name, country) VALUES
  ('Harbour Joinery', 'IE'), ('Tischlerei Süd', 'DE'), ('Atelier du Bois', 'FR'), ('Walk-in', NULL), ('Oak & Ash', 'GB');
INSERT INTO products (name, price_cents) VALUES
  ('Tenon saw', 8900), ('Mortise chisel', 4250), ('Marking gauge', 2475), ('Mallet', 1900);
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 240)
INSERT INTO orders SELECT i, 1 + i * 7 % 5, 1 + i * 3 % 4, 1 + i % 3, date('2026-01-01', i || ' days') FROM n;
