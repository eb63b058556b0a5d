import zlib

from hypothesis import given
from hypothesis import strategies as st

from app.web.live.compression import GZIP_HEADER, WORTH_COMPRESSING, gzip_block

repeated = st.builds(lambda part, times: part * times, st.binary(max_size=50), st.sampled_from([1, 200, 3000]))


@given(st.lists(repeated, min_size=1, max_size=6))
def test_each_message_unpacks_as_it_arrives_and_a_large_one_is_smaller(messages):
    reader = zlib.decompressobj(wbits=31)
    reader.decompress(GZIP_HEADER)
    for message in messages:
        sent = gzip_block(message)
        assert reader.decompress(sent) == message
        assert len(sent) < len(message) / 10 or len(message) < WORTH_COMPRESSING
