import zlib

from hypothesis import given
from hypothesis import strategies as st

from app.web.live.compression import WORTH_COMPRESSING, GzipWriter

repeated = st.builds(lambda part, times: part * times, st.binary(max_size=50), st.sampled_from([1, 200, 3000]))


@given(st.lists(repeated, min_size=1, max_size=6))
def test_each_message_unpacks_as_it_arrives_and_the_whole_is_a_gzip_file(messages):
    writer, reader = GzipWriter(), zlib.decompressobj(wbits=31)
    for message in messages:
        sent = writer.write(message)
        assert reader.decompress(sent) == message
        assert len(sent) < len(message) / 10 or len(message) < WORTH_COMPRESSING
    assert (reader.decompress(writer.end()), reader.eof) == (b"", True)
