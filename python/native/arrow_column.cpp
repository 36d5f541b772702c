#include "arrow_column.h"

#include <array>
#include <cstring>
#include <limits>
#include <memory>
#include <utility>

#include "pitlog/support/error.h"

namespace pitlog::python {
namespace {

// By ArrowColumn::Type.
constexpr std::array kArrowFormats{"b", "c", "s", "i", "l", "f", "u", "+l", "+m", "+s"};
constexpr std::array<std::size_t, kArrowFormats.size()> kBytesOfNumbers{0, 1, 2, 4, 8, 4};
constexpr std::int64_t kNullableFlag = 2;

// What an exported schema or array points to. It lives until the consumer releases that.
template <class Exported, class Contents>
struct Owned {
  Contents contents;
  std::vector<Exported> children;
  std::vector<Exported*> pointers{};  // to the children
  std::vector<const void*> buffers{};

  static void hand_over(std::unique_ptr<Owned> owned, Exported& exported) {
    for (Exported& child : owned->children) owned->pointers.push_back(&child);
    exported.n_children = std::ssize(owned->pointers);
    exported.children = owned->pointers.data();
    exported.private_data = owned.release();
    exported.release = release;
  }

  static void release(Exported* exported) {
    const std::unique_ptr<Owned> owned(static_cast<Owned*>(exported->private_data));
    for (Exported& child : owned->children) {
      // The consumer may have moved it out.
      if (child.release != nullptr) child.release(&child);
    }
    exported->release = nullptr;
  }
};

}  // namespace

ArrowColumn::ArrowColumn(std::string name, Type type, std::vector<ArrowColumn> children)
    : name_(std::move(name)), type_(type), children_(std::move(children)) {}

ArrowColumn ArrowColumn::list(std::string name, Type item) {
  return {std::move(name), Type::list, {ArrowColumn("item", item)}};
}

ArrowColumn ArrowColumn::map(std::string name, Type key, Type value) {
  ArrowColumn entries("entries", Type::structure, {ArrowColumn("key", key), ArrowColumn("value", value)});
  entries.is_nullable_ = false;
  entries.child(0).is_nullable_ = false;
  return {std::move(name), Type::map, {std::move(entries)}};
}

std::size_t ArrowColumn::bytes_of_number() const { return kBytesOfNumbers.at(static_cast<std::size_t>(type_)); }

void ArrowColumn::add(bool truth) {
  assert(type_ == Type::boolean);
  if (size_ % 8 == 0) data_.push_back(0);
  data_.back() |= (truth ? 1U : 0U) << size_ % 8;
  ++size_;
}

void ArrowColumn::add(std::string_view text) {
  assert(type_ == Type::text);
  data_.insert(data_.end(), text.begin(), text.end());
  add_offset(std::ssize(data_));
  ++size_;
}

void ArrowColumn::add_null() {
  assert(has_offsets() || bytes_of_number() > 0);
  validity_.resize(size_ / 8 + 1, 0xFF);
  validity_.back() &= ~(1U << size_ % 8);
  ++nulls_;
  if (has_offsets()) add_offset(offsets_.back());
  data_.resize(data_.size() + bytes_of_number());
  ++size_;
}

void ArrowColumn::end_row() {
  if (has_offsets()) add_offset(child().size());
  ++size_;
}

void ArrowColumn::add_offset(std::int64_t end) {
  if (end > std::numeric_limits<std::int32_t>::max()) throw Error("a few games in a row hold over 2 GB in one column");
  offsets_.push_back(static_cast<std::int32_t>(end));
}

void ArrowColumn::increase(std::int64_t amount) {
  assert(type_ == Type::int64);
  for (std::size_t at = 0; at < data_.size(); at += sizeof(amount)) {
    std::int64_t number = 0;
    std::memcpy(&number, &data_[at], sizeof(number));
    number += amount;
    std::memcpy(&data_[at], &number, sizeof(number));
  }
}

void ArrowColumn::export_schema(ArrowSchema& schema) const {
  using Schema = Owned<ArrowSchema, std::string>;
  auto owned = std::make_unique<Schema>(Schema{name_, std::vector<ArrowSchema>(children_.size())});
  for (std::size_t i = 0; i < children_.size(); ++i) children_[i].export_schema(owned->children[i]);
  schema = {};
  schema.format = kArrowFormats.at(static_cast<std::size_t>(type_));
  schema.name = owned->contents.c_str();
  schema.flags = is_nullable_ ? kNullableFlag : 0;
  Schema::hand_over(std::move(owned), schema);
}

void ArrowColumn::export_array(ArrowArray& array) && {
  std::vector<ArrowArray> children(children_.size());
  for (std::size_t i = 0; i < children.size(); ++i) std::move(children_[i]).export_array(children[i]);
  if (nulls_ > 0) validity_.resize((size_ + 7) / 8, 0xFF);
  data_.reserve(1);  // not every engine takes a null pointer for no bytes

  using Array = Owned<ArrowArray, ArrowColumn>;
  auto owned = std::make_unique<Array>(Array{std::move(*this), std::move(children)});
  const ArrowColumn& column = owned->contents;
  owned->buffers.push_back(column.nulls_ > 0 ? column.validity_.data() : nullptr);
  if (column.has_offsets()) owned->buffers.push_back(column.offsets_.data());
  if (column.children_.empty()) owned->buffers.push_back(column.data_.data());
  array = {};
  array.length = column.size_;
  array.null_count = column.nulls_;
  array.n_buffers = std::ssize(owned->buffers);
  array.buffers = owned->buffers.data();
  Array::hand_over(std::move(owned), array);
}

}  // namespace pitlog::python
