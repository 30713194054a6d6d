"""The hash under which a model keeps a feature: that of spaCy's `hash_string`, without importing spaCy."""

import ctypes

from murmurhash import mrmr

_SIGNATURE = b"uint64_t (void *, int, uint64_t)"
_SEED = 1

# The murmurhash package offers its 64-bit hash only to compiled code, in a capsule that holds its address.
_address_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)
_hash64 = ctypes.PYFUNCTYPE(ctypes.c_uint64, ctypes.c_char_p, ctypes.c_int, ctypes.c_uint64)(
    _address_in(mrmr.__pyx_capi__["hash64"], _SIGNATURE)
)


def feature_hash(name: str) -> int:
    data = name.encode()
    return _hash64(data, len(data), _SEED)
