//! Structures that start with `stype` and `pNext`, and the extensions chained to them.
//!
//! The first structure's own `stype` is not checked, since many programs leave it zero. Extensions
//! that Plinth does not know are passed over.

use std::collections::HashSet;
use std::ffi::c_void;
use std::ops::Deref;
use std::ptr::{self, NonNull};

use plinth_abi::{Tagged, ze_base_properties_t as Header};
use plinth_boundary::{Invocation, Parameter};
use plinth_core::{Result, ensure};

use super::LevelZero;

/// Longer than any real chain of extensions, so that one with a cycle still ends.
const MAX_LINKS: usize = 256;

/// A valid `pNext`.
#[derive(Clone, Copy)]
pub struct Chain(*mut Header);

/// One structure of a valid chain.
#[derive(Clone, Copy)]
pub struct Link {
    pub stype: u32,
    address: NonNull<Header>,
}

impl Link {
    pub fn read<E: Tagged>(self) -> Option<E> {
        // SAFETY: its `stype` says that it is an `E`.
        (self.stype == E::STYPE).then(|| unsafe { self.address.cast().read() })
    }
}

impl Chain {
    fn after<T: Tagged>(first: &T) -> Self {
        // SAFETY: a tagged structure starts with a header.
        Self(unsafe { (*ptr::from_ref(first).cast::<Header>()).pNext }.cast())
    }

    /// It has no end if the chain has a cycle.
    fn walk(self) -> impl Iterator<Item = Link> {
        let valid = |link: *mut Header| NonNull::new(link).filter(|link| link.is_aligned());
        // SAFETY: every link of a valid chain starts with a header.
        let header = |link: &NonNull<Header>| unsafe { link.read() };
        let links = std::iter::successors(valid(self.0), move |it| valid(header(it).pNext.cast()));
        links.map(move |address| Link { stype: header(&address).stype, address })
    }

    /// Every link, for the calls that take any number of structures in this way.
    pub fn links(self) -> Result<Vec<Link>> {
        let mut seen = HashSet::new();
        let once = |link: Link| {
            ensure!(
                seen.insert(link.address),
                InvalidArgument,
                "the chain of structures has a cycle"
            );
            Ok(link)
        };
        self.walk().map(once).collect()
    }

    fn link<E: Tagged>(self) -> Option<NonNull<E>> {
        self.walk().take(MAX_LINKS).find(|it| it.stype == E::STYPE).map(|it| it.address.cast())
    }

    pub fn find<E: Tagged>(self) -> Option<E> {
        // SAFETY: the link's `stype` says that it is an `E`.
        self.link().map(|link| unsafe { link.read() })
    }

    pub fn has<E: Tagged>(self) -> bool {
        self.link::<E>().is_some()
    }
}

impl<Rest> Parameter<LevelZero, (*const c_void, Rest)> for Chain {
    type Rest = Rest;
    unsafe fn take((first, rest): (*const c_void, Rest), _: Invocation) -> Result<(Self, Rest)> {
        Ok((Self(first.cast_mut().cast()), rest))
    }
}

impl<Rest> Parameter<LevelZero, (*mut c_void, Rest)> for Chain {
    type Rest = Rest;
    unsafe fn take((first, rest): (*mut c_void, Rest), _: Invocation) -> Result<(Self, Rest)> {
        Ok((Self(first.cast()), rest))
    }
}

/// A descriptor that the client filled in.
pub struct Desc<T: 'static>(&'static T);

impl<T: Tagged> Desc<T> {
    pub fn chain(&self) -> Chain {
        Chain::after(self.0)
    }
}

impl<T> Deref for Desc<T> {
    type Target = T;
    fn deref(&self) -> &T {
        self.0
    }
}

impl<T: Tagged, Rest> Parameter<LevelZero, (*const T, Rest)> for Desc<T> {
    type Rest = Rest;
    unsafe fn take(arguments: (*const T, Rest), of: Invocation) -> Result<(Self, Rest)> {
        // SAFETY: passed on to the caller.
        unsafe { <&T as Parameter<LevelZero, _>>::take(arguments, of) }
            .map(|(desc, rest)| (Self(desc), rest))
    }
}

impl<T: Tagged, Rest> Parameter<LevelZero, (*mut T, Rest)> for Desc<T> {
    type Rest = Rest;
    unsafe fn take((desc, rest): (*mut T, Rest), of: Invocation) -> Result<(Self, Rest)> {
        // SAFETY: passed on to the caller.
        unsafe { Self::take((desc.cast_const(), rest), of) }
    }
}

/// A structure that the client wants filled in.
pub struct Query<T: 'static>(&'static mut T);

impl<T: Tagged> Query<T> {
    /// # Safety
    /// Its `pNext` is a valid chain of writable structures.
    pub(super) unsafe fn new(query: &'static mut T) -> Self {
        Self(query)
    }

    /// Sets every field but `stype` and `pNext`.
    pub fn answer(&mut self, mut value: T) -> &mut Self {
        let header = |it: &mut T| ptr::from_mut(it).cast::<Header>();
        // SAFETY: both start with a header.
        unsafe { header(&mut value).write(header(self.0).read()) };
        *self.0 = value;
        self
    }

    /// Answers an extension too, if the client chained one.
    pub fn and<E: Tagged>(&mut self, value: E) -> &mut Self {
        if let Some(mut link) = self.chain().link::<E>() {
            // SAFETY: the link's `stype` says that it is an `E`, and it is writable.
            Query(unsafe { link.as_mut() }).answer(value);
        }
        self
    }

    pub fn chain(&self) -> Chain {
        Chain::after(self.0)
    }
}

impl<T> Deref for Query<T> {
    type Target = T;
    fn deref(&self) -> &T {
        self.0
    }
}

impl<T: Tagged, Rest> Parameter<LevelZero, (*mut T, Rest)> for Query<T> {
    type Rest = Rest;
    unsafe fn take(arguments: (*mut T, Rest), of: Invocation) -> Result<(Self, Rest)> {
        // SAFETY: passed on to the caller.
        unsafe { <&mut T as Parameter<LevelZero, _>>::take(arguments, of) }
            .map(|(query, rest)| (Self(query), rest))
    }
}
