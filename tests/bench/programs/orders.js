// Parses, prices and prints orders. The argument is the work of checksum(), in percent.
const effort = Number(process.argv[2]);
let seed = 1;

function random(limit) {
  seed = (seed * 48271) % 2147483647;
  return seed % limit;
}

function makeOrder(id) {
  const items = Array.from({ length: 1 + random(8) }, () => ({
    sku: `sku-${random(5000)}`,
    count: 1 + random(4),
    price: random(9000) / 100,
  }));
  return { id, email: `user${random(900)}@example.com`, items };
}

function validate(order) {
  return /^[a-z0-9]+@[a-z]+\.[a-z]+$/.test(order.email) && order.items.every((i) => i.count > 0);
}

function price(order) {
  return order.items.reduce((sum, item) => sum + item.count * item.price, 0);
}

function index(orders) {
  const bySku = new Map();
  for (const order of orders)
    for (const { sku } of order.items) bySku.set(sku, [...(bySku.get(sku) ?? []), order.id]);
  return bySku;
}

function print(order) {
  return `${order.id}: ${order.items.map((item) => item.sku.toUpperCase()).join(', ')}`;
}

function checksum(text) {
  let sum = 0;
  for (let i = 0, end = (text.length * effort) / 55; i < end; i++)
    sum = (Math.imul(sum, 31) + text.charCodeAt(i % text.length)) | 0;
  return sum;
}

function serve() {
  const text = JSON.stringify(Array.from({ length: 2000 }, (_, id) => makeOrder(id)));
  const orders = JSON.parse(text).filter(validate);
  orders.sort((a, b) => price(a) - price(b));
  return checksum(text) + index(orders).size + orders.map(print).join('\n').length;
}

let result = 0;
for (let round = 0; round < 45; round++) result += serve();
console.log(result);
