//! What the OpenAPI document says of the reply of an operation.

use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

/// Named schemas.
pub(crate) type Schemas = Vec<(String, RefOr<Schema>)>;

#[cfg_attr(not(test), expect(dead_code, reason = "a test writes the OpenAPI document"))]
pub(crate) enum Returns {
    /// A result for each case. The function gives the schema of its fields, and adds those it refers to.
    Results(fn(&mut Schemas) -> RefOr<Schema>),
    /// A file, of one of these media types.
    File(fn() -> Vec<&'static str>),
}

pub(crate) fn schema<T: ToSchema>(schemas: &mut Schemas) -> RefOr<Schema> {
    T::schemas(schemas);
    T::schema()
}
