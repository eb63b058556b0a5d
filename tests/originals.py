"""Original PDFs for tests that never open them."""

from app.play.campaigns import originals


def keep(gm, data, name="book.pdf"):
    with originals.arriving(gm.campaigns) as file:
        file.write_bytes(data)
        return originals.keep(gm.campaigns, gm.seat.campaign.id, file, name)


def read(person, original_id):
    return originals.path_of(person.campaigns, person.seat, original_id).read_bytes()


def add_book(gm, title, data):
    original_id = keep(gm, data, f"{title}.pdf")
    pages = [{"adventure": title, "title": title, "text": "A stair goes down into the salt."}]
    gm.do("import", pages=pages, original={"id": original_id, "pages": 1})
    return original_id
